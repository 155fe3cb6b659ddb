#include "tests/sim/duel.hpp"

namespace skerry::test {
namespace {

constexpr Angle slow_turn = degrees(3);

double degrees_off(Angle facing, Vec2 way) {
    return std::abs(turn_between(facing, angle_of(way))) * 360.0 / 65536;
}

/// Steps until the condition holds, and checks on the way that the enemy never turns too fast.
bool turns_slowly_until(Arena& arena, const std::function<bool()>& condition) {
    Angle was = arena.enemy().facing;
    return arena.until([&] {
        REQUIRE(within(std::exchange(was, arena.enemy().facing), arena.enemy().facing, slow_turn));
        return condition();
    });
}

} // namespace

TEST_CASE("an enemy turns at its own speed before any kind of attack, which then lands") {
    for (const AttackKind of : {AttackKind::arc, AttackKind::projectile, AttackKind::lob, AttackKind::charge,
                                AttackKind::leap, AttackKind::blast}) {
        CAPTURE(name_of(of));
        Arena arena;
        enemy::defs::Enemy kind = fighter_with(attack_of_kind(of));
        kind.turn = slow_turn;
        arena.place(kind, at(20, 15), 0);
        arena.join(at(18.5, 15));
        REQUIRE(turns_slowly_until(arena, [&] { return arena.enemy().phase == Phase::telegraph; }));
        const double off = degrees_off(arena.enemy().facing, {-1, 0});
        // An arc starts as soon as the target is inside its edge.
        CHECK(off <= (of == AttackKind::arc ? 45 : 8));
        CHECK(off >= (of == AttackKind::arc ? 42 : 0));
        CHECK(arena.until_event(EventType::hit, secs(2)));
    }
}

TEST_CASE_FIXTURE(Arena, "an attack that hits all round needs no turn") {
    enemy::defs::Enemy kind = brawler();
    kind.turn = slow_turn;
    kind.attacks[0].effect.half_angle = core::half_turn;
    place(kind, at(20, 15), 0);
    join(at(18.5, 15));
    CHECK(until_phase(0, Phase::telegraph, secs(0.1)));
}

TEST_CASE_FIXTURE(Shot, "a tracking attack follows its target no faster than the enemy can turn") {
    kind.turn = slow_turn;
    attack.tracking = true;
    attack.telegraph = secs(3);
    begin(18.5);
    walk_to(first_seat, at(18.5, 19));
    double worst = 0;
    REQUIRE(turns_slowly_until(*this, [&] {
        worst = std::max(worst, degrees_off(enemy().facing, player().at - enemy().at));
        return enemy().phase != Phase::telegraph;
    }));
    CHECK(worst > 10);
    CHECK(until_event(EventType::hit, secs(1)));
}

TEST_CASE_FIXTURE(Arena, "turning uses up neither a behavior's times nor the target's slot") {
    enemy::defs::Enemy slow = brawler();
    slow.turn = slow_turn;
    slow.attacks[0].interruptible = false;
    slow.behaviors[0].when.max_times = 1;
    place(slow, at(20, 15), 0);
    place(slow, at(17, 15), 0);
    join(at(18.5, 15));
    CHECK(until_phase(1, Phase::telegraph, secs(0.1)));
    CHECK(until_phase(0, Phase::telegraph, secs(2)));
}

TEST_CASE("an enemy keeps to the attack that it picked while it turns") {
    int narrow = 0;
    for (std::uint64_t seed = 0; seed < 40; ++seed) {
        Arena arena;
        arena.setup.seed = seed;
        enemy::defs::Enemy kind = brawler();
        kind.turn = degrees(10);
        kind.attacks.push_back(kind.attacks[0]);
        kind.attacks[1].effect.half_angle = degrees(140);
        kind.behaviors[0] = {.name = "either", .any_attack = true};
        arena.place(kind, at(20, 15), 0);
        arena.join(at(18.5, 15));
        REQUIRE(arena.until_phase(0, Phase::telegraph));
        narrow += arena.enemy().attack->effect.half_angle == degrees(45) ? 1 : 0;
    }
    CHECK(narrow >= 12);
    CHECK(narrow <= 28);
}

TEST_CASE_FIXTURE(Arena, "an enemy keeps moving while it turns for a mobile attack") {
    enemy::defs::Enemy kind = fighter_with(attack_of_kind(AttackKind::projectile));
    kind.turn = slow_turn;
    kind.attacks[0].mobile = true;
    kind.behaviors[0].move = Move::flee;
    place(kind, at(20, 15), 0);
    join(at(18.5, 15));
    REQUIRE(until_phase(0, Phase::telegraph));
    CHECK(enemy().at.x > 25000);
}

} // namespace skerry::test
