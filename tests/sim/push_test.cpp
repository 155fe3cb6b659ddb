#include "tests/sim/duel.hpp"

// The parts of a grab: pushing and pulling, letting go after a miss, and keeping a player on the floor.

namespace skerry::test {
namespace {

/// A beam that is held on the player for 30 s, and does no damage.
struct Tongue : DuelOf<AttackKind::area> {
    Tongue() {
        attack.effect.place = enemy::defs::Anchor::held;
        attack.effect.area.shape = enemy::defs::AreaShape::line;
        attack.effect.reach = 6000;
        attack.multiplier = Ratio{0};
        attack.active = secs(30);
    }

    Vec2 place_after_hit() {
        begin();
        REQUIRE(until_event(EventType::hit));
        return player().at;
    }
};

} // namespace

TEST_CASE_FIXTURE(Shot, "a shot pushes from where it was fired, and pulls toward there") {
    SUBCASE("a push") {
        attack.push = 3000;
    }
    SUBCASE("a pull") {
        attack.push = -3000;
    }
    begin();
    REQUIRE(until_event(EventType::hit));
    CHECK(player().at == at(15, 15) - Vec2{attack.push, 0});
}

TEST_CASE_FIXTURE(Lob, "a player at the very centre of a hit is pushed away from the attacker") {
    attack.push = 2000;
    begin();
    REQUIRE(until_event(EventType::hit));
    CHECK(player().at == at(13, 15));
}

TEST_CASE_FIXTURE(Tongue, "a push stops at a wall or at water") {
    SUBCASE("a wall") {
        lay(Tile::wall, {12, 10, 13, 20});
    }
    SUBCASE("water") {
        lay(Tile::water, {12, 10, 13, 20});
    }
    attack.push = 8000;
    CHECK(place_after_hit() == at(13, 15) + Vec2{content.tuning.player.rules.half_size, 0});
}

TEST_CASE_FIXTURE(Tongue, "a pull stops at the attacker's body") {
    attack.push = -16000;
    CHECK(place_after_hit() == at(20, 15) - Vec2{kind.half_size + content.tuning.player.rules.half_size, 0});
}

TEST_CASE_FIXTURE(Tongue, "a dodge avoids a push, and is a miss") {
    attack.push = 3000;
    attack.end_on_miss = true;
    begin();
    dodge_in_place_at(now() + secs(0.5));
    step();
    CHECK(count(EventType::dodged) == 1);
    CHECK(player().at == at(15, 15));
    CHECK(enemy().phase == Phase::recovery);
}

TEST_CASE_FIXTURE(Tongue, "an area that ends on a miss is held until a pulse catches nobody") {
    attack.end_on_miss = true;
    attack.push = 1300;
    begin(16);
    REQUIRE(until_event(EventType::hit));
    // The third hit leaves the player out of reach, so the fourth pulse is the last tick of the window.
    CHECK(rest_of_phase(0) == secs(1.5) + one_tick);
    CHECK(count(EventType::hit) == 3);
}

TEST_CASE_FIXTURE(Tongue, "an area does not miss a player who has yet to see it") {
    attack.end_on_miss = true;
    begin();
    while (now() < secs(3)) {
        press(first_seat, {.view_tick = std::max(now() - Ticks{7}, Ticks{})});
        step();
    }
    CHECK(enemy().phase == Phase::active);
}

TEST_CASE_FIXTURE(Tongue, "knockdowns chain for 10 s at most, and then the player stands for a second") {
    SUBCASE("short ones") {
        attack.knockdown = secs(0.7);
    }
    SUBCASE("one until the attacker has recovered") {
        attack.knockdown_until_recovered = true;
    }
    const auto floored = [&] { return player().stance == world::Stance::knocked_down; };
    begin();
    REQUIRE(until(floored));
    const Ticks fell = now();
    REQUIRE(until([&] { return !floored(); }));
    CHECK(now() - fell == secs(10));
    press(first_seat, {.view_tick = sim::no_lag, .dodge = true});
    step();
    CHECK(count(EventType::dodge) == 1);
    REQUIRE(until(floored));
    CHECK(now() - fell > secs(11));
}

} // namespace skerry::test
