#include "tests/sim/arena.hpp"

#include <doctest/doctest.h>

namespace skerry::test {
namespace {

constexpr Ticks lag{8};

/// A player in reach of one swing, who sees everything late.
struct Lagging : Arena {
    enemy::defs::Attack attack = attack_of_kind(AttackKind::arc);
    Ticks opens;

    void begin() {
        content.tuning.player.rules.dodge_speed = {};
        attack.cooldown = secs(60);
        attack.telegraph = secs(1);
        place(fighter_with(attack), at(20, 15));
        go_silent(join(at(18.5, 15), false));
        REQUIRE(until_phase(0, Phase::telegraph));
        opens = now() + attack.telegraph;
    }

    void send(world::Input input) {
        input.view_tick = now() + one_tick - lag;
        press(first_seat, input);
        step();
    }

    /// Sends idle inputs, until the next one would name that view tick.
    void watch_until(Ticks view) {
        while (now() + one_tick - lag < view) {
            send({});
        }
    }
};

} // namespace

TEST_CASE_FIXTURE(
    Lagging, "a dodge that was in time on its player's screen counts, though the server is past the window") {
    begin();
    watch_until(opens - one_tick);
    CHECK(enemy().phase == Phase::recovery);
    CHECK(player().hp == 100);
    send({.dodge = true});
    watch_until(opens + secs(1));
    CHECK(count(EventType::dodged) == 1);
    CHECK(player().hp == 100);
}

TEST_CASE_FIXTURE(Lagging, "a dodge that was pressed with the hit already on screen is hit") {
    begin();
    watch_until(opens);
    send({.dodge = true});
    CHECK(player().hp == 90);
}

TEST_CASE_FIXTURE(Lagging, "a step out of the shape counts where the input leaves the player") {
    begin();
    watch_until(opens - Ticks{5});
    for (int i = 0; i < 6; ++i) {
        send({.move_x = -127});
    }
    watch_until(opens + secs(1));
    CHECK(player().hp == 100);
}

TEST_CASE_FIXTURE(Lagging, "a skipped view tick is tested all the same") {
    attack.active = one_tick;
    begin();
    watch_until(opens - one_tick);
    run(Ticks{4});
    send({.dodge = true});
    CHECK(player().hp == 90);
}

TEST_CASE_FIXTURE(Lagging, "a silent client is hit a second late") {
    begin();
    REQUIRE(until_event(EventType::hit));
    CHECK(now() == opens + secs(1));
}

TEST_CASE_FIXTURE(Lagging, "a client that lies about its view tick is still hit") {
    begin();
    std::function<Ticks()> lie;
    SUBCASE("stuck in the past") {
        lie = [] { return Ticks{1}; };
    }
    SUBCASE("before the world began") {
        lie = [] { return Ticks{INT32_MIN}; };
    }
    SUBCASE("in the future") {
        lie = [&] { return now() + secs(100); };
    }
    SUBCASE("to and fro") {
        lie = [&] { return now() - Ticks{now().count % 2 * 14}; };
    }
    while (now() < opens + secs(1)) {
        const Ticks was = player().view_tick;
        press(first_seat, {.view_tick = lie()});
        step();
        REQUIRE(player().view_tick >= was);
    }
    CHECK(player().hp == 90);
}

TEST_CASE_FIXTURE(Lagging,
                  "invulnerability runs out in view ticks, so going silent does not stretch a dodge") {
    begin();
    watch_until(opens - Ticks{7});
    send({.dodge = true});
    CHECK(until_event(EventType::hit, secs(1.5)));
}

TEST_CASE_FIXTURE(Lagging,
                  "a strike that interrupts at its view tick voids the later shapes, for that player alone") {
    begin();
    join(at(18.5, 15.5), false);
    watch_until(opens - Ticks{2});
    send({.strike = true});
    CHECK(enemy().phase == Phase::hurt);
    watch_until(opens + secs(1));
    CHECK(player(first_seat).hp == 100);
    CHECK(player(second_seat).hp == 90);
}

TEST_CASE_FIXTURE(Lagging, "an uninterruptible attack is voided by a strike that kills, and by no other") {
    attack.interruptible = false;
    begin();
    std::int32_t hp = 90;
    SUBCASE("wounds") {}
    SUBCASE("kills") {
        hit(0, 99);
        hp = 100;
    }
    watch_until(opens - Ticks{2});
    send({.strike = true});
    watch_until(opens + secs(1));
    CHECK(player().hp == hp);
}

TEST_CASE_FIXTURE(Lagging,
                  "a strike voids a projectile released after its view tick, but not one already flying") {
    attack = attack_of_kind(AttackKind::projectile);
    attack.effect.speed = {1000};
    begin();
    Ticks when = opens - one_tick;
    SUBCASE("before the release") {}
    SUBCASE("after it") {
        when = opens + one_tick;
    }
    watch_until(when);
    send({.strike = true});
    watch_until(opens + secs(2));
    CHECK(player().hp == (when < opens ? 100 : 90));
}

TEST_CASE_FIXTURE(Arena, "a strike is tested against where enemies were at its view tick") {
    enemy::defs::Enemy runner = bystander();
    runner.speed = {9000};
    runner.behaviors = {{.move = Move::flee}};
    place(runner, at(20, 15));
    go_silent(join(at(19, 15)));
    run(Ticks{12});
    Ticks view = now();
    SUBCASE("now, when it is out of reach") {}
    SUBCASE("then, when it was near") {
        view = Ticks{2};
    }
    press(first_seat, {.view_tick = view, .strike = true});
    step();
    CHECK(enemy().hp == (view == Ticks{2} ? 88 : 100));
}

TEST_CASE_FIXTURE(Lagging, "a charge stops on a hit when the server learns of it, and nothing rewinds") {
    attack = attack_of_kind(AttackKind::charge);
    attack.stop_on_hit = true;
    begin();
    watch_until(opens + Ticks{2});
    CHECK(count(EventType::hit) == 1);
    CHECK(enemy().phase == Phase::recovery);
    CHECK(Range<Length>{16900, 17300}.holds(enemy().at.x));
}

} // namespace skerry::test
