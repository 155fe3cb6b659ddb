#include "tests/sim/arena.hpp"

#include <doctest/doctest.h>

namespace skerry::test {
namespace {

constexpr world::Input strike_east{.view_tick = sim::no_lag, .strike = true};

/// The first player has just been put down, far from home.
struct Fallen : Arena {
    Fallen() {
        lay(Tile::home, {0, 0, 5, 30});
        enemy::defs::Enemy killer = brawler();
        killer.attack = 500;
        killer.attacks[0].cooldown = secs(600);
        place(killer, at(20, 15));
        join(at(18.5, 15), false);
        REQUIRE(until_event(EventType::downed));
    }
};

struct Caster : Arena {
    void learn(AttackKind kind) {
        content.techniques = {
            {.id = "spell",
             .effect = {.kind = kind, .reach = 3000, .travel = 6000, .element = Element::fire, .level = 9},
             .damage = 20,
             .cooldown = secs(3)}};
        content.player_techniques = 1;
    }
    void cast(world::TechniqueId technique = {}) {
        press(first_seat, {.view_tick = sim::no_lag, .cast = true, .technique = technique});
        step();
    }
};

} // namespace

TEST_CASE_FIXTURE(Arena,
                  "a strike deals 12 to every enemy in its arc, and to no friend and nothing behind a wall") {
    lay(Tile::wall, {21, 13, 22, 14});
    place(watcher(), at(22.6, 15));
    place(watcher(), at(21.5, 16.2));
    place(watcher(), at(22.7, 15.9));
    place(watcher(), at(18.8, 15));
    place(watcher(), at(22.4, 13.4));
    join(at(20, 15));
    join(at(20.5, 15), false);
    press(first_seat, strike_east);
    step();
    std::vector<std::int32_t> hps;
    for (const sim::EnemyReport& each : seen().enemies) {
        hps.push_back(each.hp);
    }
    CHECK(hps == std::vector{88, 88, 100, 100, 100});
    CHECK(player(second_seat).hp == 100);
}

TEST_CASE_FIXTURE(Arena, "a strike has half its reach against a flyer") {
    enemy::defs::Enemy flyer = watcher();
    flyer.hover = 1300;
    place(flyer, at(21.7, 15));
    place(flyer, at(21.5, 16.3));
    join(at(20, 15));
    press(first_seat, strike_east);
    step();
    CHECK(enemy(0).hp == 88);
    CHECK(enemy(1).hp == 100);
}

TEST_CASE_FIXTURE(Arena, "a strike at a giant's side hits, though its centre is outside the arc") {
    enemy::defs::Enemy giant = watcher();
    giant.half_size = 4000;
    place(giant, at(20, 15));
    join(at(15.5, 11.2));
    press(first_seat, {.view_tick = sim::no_lag, .aim = degrees(-30), .strike = true});
    step();
    CHECK(enemy().hp == 88);
}

TEST_CASE_FIXTURE(Arena, "players never block each other, but enemies block them") {
    place(bystander(), at(25, 15));
    join(at(18, 15));
    join(at(20, 15));
    walk_to(first_seat, at(30, 15));
    run(secs(3));
    CHECK(player().at == at(24.2, 15));
}

TEST_CASE_FIXTURE(Fallen, "a friend standing by for 2 s on end revives a player who is down") {
    join(at(17, 15));
    run(secs(1.5));
    command(sim::Leave{second_seat, true});
    step();
    command(sim::Join{second_seat});
    const Ticks from = now();
    REQUIRE(until_event(EventType::revived));
    CHECK(now() - from == secs(2));
    CHECK(player().hp == 50);
    CHECK(player().at == at(18.5, 15));
}

TEST_CASE_FIXTURE(Fallen, "after a wipe a player lies still for 4 s and then wakes at home") {
    CHECK(count(EventType::wipe) == 1);
    const Ticks from = now();
    press(first_seat, {.view_tick = sim::no_lag, .move_y = 127, .strike = true});
    step();
    CHECK(player().at == at(18.5, 15));
    CHECK(count(EventType::strike) == 0);
    REQUIRE(until_event(EventType::woke));
    CHECK(now() - from == secs(4));
    CHECK(player().at == land().home);
    CHECK(player().hp == 100);
}

TEST_CASE_FIXTURE(Fallen, "an enemy goes round a player who is down") {
    join(at(14.5, 15));
    CHECK(until([&] { return enemy().at.x < 16000; }, secs(4)));
}

TEST_CASE_FIXTURE(
    Arena, "a kept character comes back where it was with the health that it had; one that quit is new") {
    lay(Tile::home, {0, 0, 5, 30});
    place(brawler(), at(20, 15));
    join(at(18.5, 15), false);
    REQUIRE(until_event(EventType::hit));
    bool keep = true;
    SUBCASE("kept") {}
    SUBCASE("quit") {
        keep = false;
    }
    command(sim::Leave{first_seat, keep});
    run(secs(5));
    CHECK(seen().players.empty());
    command(sim::Join{first_seat});
    command(sim::Join{first_seat});
    step();
    CHECK(seen().players.size() == 1);
    CHECK(player().hp == (keep ? 90 : 100));
    CHECK(player().at == (keep ? at(18.5, 15) : land().home));
}

TEST_CASE_FIXTURE(Arena, "home heals") {
    lay(Tile::home, {0, 0, 18, 30});
    place(brawler(), at(20, 15));
    join(at(18.5, 15), false);
    REQUIRE(until_event(EventType::hit));
    walk_to(first_seat, at(17, 15));
    run(secs(1));
    CHECK(player().hp == 100);
}

TEST_CASE_FIXTURE(Arena, "a command or an input that names nothing in the world does nothing") {
    place(bystander(), at(20, 15));
    command(sim::Leave{Seat{5}});
    command(sim::Join{Seat{200}});
    command(sim::Spawn{world::Archetype{9}, at(10, 10)});
    command(sim::Spawn{world::Archetype{0}, at(-500, 5000)});
    command(sim::Damage{.enemy = ActorId{4000}, .amount = 5});
    press(Seat{5}, strike_east);
    step();
    CHECK(seen().players.empty());
    CHECK(seen().enemies.size() == 1);
    CHECK(enemy().hp == 100);
}

TEST_CASE_FIXTURE(Caster, "a technique is delivered with its element, and then waits for its cooldown") {
    SUBCASE("bolt") {
        learn(AttackKind::projectile);
    }
    SUBCASE("cone") {
        learn(AttackKind::arc);
    }
    SUBCASE("lob") {
        learn(AttackKind::lob);
    }
    place(watcher(), at(23.5, 15));
    join(at(20, 15));
    cast(world::TechniqueId{7});
    CHECK(count(EventType::cast) == 0);
    cast();
    run(secs(1));
    CHECK(events(EventType::damaged).at(0).amount == 20);
    CHECK(enemy().statuses.has(Status::burn));
    while (count(EventType::cast) < 2) {
        cast();
    }
    CHECK(events(EventType::cast)[1].tick - events(EventType::cast)[0].tick == secs(3));
}

TEST_CASE_FIXTURE(Caster, "a bolt is spent on the nearest enemy in its line") {
    learn(AttackKind::projectile);
    content.techniques[0].effect.speed = {300000};
    place(watcher(), at(25, 15));
    place(watcher(), at(23, 15));
    join(at(20, 15));
    cast();
    run(secs(0.5));
    CHECK(enemy(0).hp == 100);
    CHECK(enemy(1).hp == 80);
}

} // namespace skerry::test
