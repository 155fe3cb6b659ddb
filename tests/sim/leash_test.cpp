#include "tests/sim/arena.hpp"

#include <doctest/doctest.h>

// No free heals, and no hit that stretches a fight.

namespace skerry::test {
namespace {

using world::Reason;

Reason reason_for_reset(const Arena& arena) {
    return static_cast<Reason>(arena.events(EventType::leash_reset).back().detail);
}

} // namespace

TEST_CASE_FIXTURE(Arena, "further hits do not extend the second for which damage holds aggro") {
    enemy::defs::Enemy kind = chaser();
    kind.hp = 1000;
    std::optional<Status> status;
    SUBCASE("plain hits") {}
    SUBCASE("hits that stagger") {
        kind.poise = {};
    }
    SUBCASE("hits that stun") {
        status = Status::stun;
    }
    SUBCASE("hits that freeze") {
        status = Status::freeze;
    }
    place(kind, at(35, 15));
    join(at(2, 15));
    step();
    while (count(EventType::leash_reset) == 0 && now() < secs(5)) {
        hit(0, 1, first_seat, status);
    }
    CHECK(now() > secs(1));
    CHECK(now() <= secs(1.4));
    CHECK(reason_for_reset(*this) == Reason::beyond_leash);
}

TEST_CASE("no stream of hits draws an enemy further than one attack past its leash") {
    for (const AttackKind kind : {AttackKind::arc, AttackKind::charge, AttackKind::leap}) {
        CAPTURE(name_of(kind));
        Arena arena(90, 20);
        enemy::defs::Attack attack = attack_of_kind(kind);
        attack.range.max = 6000;
        attack.lunge = 3000;
        arena.place(fighter_with(attack, Move::chase), at(10, 10));
        arena.join(at(14, 10));
        Length furthest = 0;
        for (int round = 0; round < 100; ++round) {
            arena.walk_to(first_seat, arena.enemy().at + at(5, 0));
            arena.hit(0, 1);
            arena.run(secs(0.3));
            furthest = std::max(furthest, length(arena.enemy().at - at(10, 10)));
        }
        CHECK(furthest > 12000);
        CHECK(furthest <= 14000 + 6000);
    }
}

TEST_CASE_FIXTURE(Arena, "neither hits nor a change of target restart the unreachable timer") {
    lay(Tile::water, {16, 0, 19, 30});
    enemy::defs::Enemy kind = brawler();
    kind.hp = 1000;
    place(kind, at(22, 15));
    join(at(15, 15));
    join(at(15, 17));
    step();
    hit(0, 1);
    while (count(EventType::leash_reset) == 0 && now() < secs(20)) {
        hit(0, 1, second_seat);
    }
    CHECK(count(EventType::aggro) >= 2);
    CHECK(now() > secs(6));
    CHECK(now() < secs(6.6));
    CHECK(reason_for_reset(*this) == Reason::unreachable);

    // The last hit found it returning, which buys a second and not six more.
    CHECK(until_event(EventType::leash_reset, secs(1.2)));
    CHECK(inspect().leash == "it gave up because its target was unreachable");
}

TEST_CASE_FIXTURE(Arena, "a target behind a gap that the enemy does not fit is unreachable") {
    lay(Tile::wall, {16, 0, 19, 15});
    lay(Tile::wall, {16, 16, 19, 30});
    enemy::defs::Enemy kind = brawler();
    kind.half_size = 700;
    SUBCASE("when it pushes at the gap") {}
    SUBCASE("when it only strafes") {
        kind.behaviors[1].move = Move::strafe;
    }
    place(kind, at(20.5, 15.5));
    join(at(15.5, 15.5));
    CHECK(until_event(EventType::leash_reset, secs(6.5)));
}

TEST_CASE_FIXTURE(Arena, "a target that hugs a wall is not unreachable to a larger body") {
    lay(Tile::wall, {0, 0, 40, 10});
    enemy::defs::Enemy kind = brawler();
    kind.half_size = 1000;
    kind.speed = {300};
    place(kind, at(20, 11));
    join(at(14.5, 10.4));
    run(secs(12));
    CHECK(count(EventType::leash_reset) == 0);
}

TEST_CASE_FIXTURE(Arena, "one friend's retreat does not heal an enemy that can reach another") {
    lay(Tile::home, {0, 0, 12, 10});
    enemy::defs::Enemy kind = brawler();
    Vec2 refuge = at(1, 20);
    SUBCASE("past the leash") {}
    SUBCASE("home") {
        refuge = at(11, 8);
    }
    SUBCASE("with the other behind a wall that it can go round") {
        lay(Tile::wall, {26, 8, 27, 26});
        kind.behaviors[1].path = enemy::defs::Path::graph;
    }
    place(kind, at(20, 15));
    join(at(15, 15));
    join(at(31, 15));
    step();
    hit(0, 40);
    walk_to(first_seat, refuge);
    REQUIRE(until([&] { return enemy().target == player(second_seat).id; }));
    REQUIRE(until_event(EventType::hit));
    CHECK(enemy().hp == 60);
}

TEST_CASE_FIXTURE(Arena, "an opponent who is out of reach or home does not keep an enemy from resetting") {
    SUBCASE("across water") {
        lay(Tile::water, {26, 0, 29, 30});
    }
    SUBCASE("home") {
        lay(Tile::home, {30, 0, 40, 30});
    }
    enemy::defs::Enemy kind = brawler();
    kind.behaviors[1].path = enemy::defs::Path::graph;
    place(kind, at(20, 15));
    join(at(15, 15));
    join(at(31, 15));
    walk_to(first_seat, at(1, 15));
    CHECK(until_event(EventType::leash_reset, secs(2.5)));
}

TEST_CASE_FIXTURE(Arena, "an attacker whom the enemy cannot get at does not draw it off its target") {
    lay(Tile::water, {26, 0, 29, 30});
    place(brawler(), at(20, 15));
    join(at(18, 15));
    join(at(31, 15));
    join(at(1, 15));
    run(secs(6));
    hit(0, 1, second_seat);
    hit(0, 1, Seat{2});
    run(secs(2));
    CHECK(count(EventType::aggro) == 1);
}

TEST_CASE("no enemy flees, strafes or loafs past its leash, even in a crowd") {
    for (const Move move : {Move::flee, Move::strafe}) {
        CAPTURE(name_of(move));
        Arena arena;
        enemy::defs::Enemy kind = fighter_with(attack_of_kind(AttackKind::lob), move);
        kind.leash_radius = 5000;
        kind.attacks[0].cooldown = secs(8);
        kind.loaf = {secs(1), secs(2)};
        kind.behaviors[1].orbit = 9000;
        for (int i = 0; i < 6; ++i) {
            arena.place(kind, at(20, 13 + 0.9 * i));
        }
        arena.join(at(17, 15));
        Length furthest = 0;
        arena.run(secs(20), [&] {
            for (const sim::EnemyReport& each : arena.seen().enemies) {
                furthest = std::max(furthest, length(each.at - each.post));
            }
        });
        CHECK(furthest > 4500);
        CHECK(furthest <= 5000);
        CHECK(arena.count(EventType::leash_reset) == 0);
    }
}

TEST_CASE_FIXTURE(Arena, "at its leash an enemy is cornered, and attacks in place of fleeing") {
    enemy::defs::Enemy kind = fighter_with(attack_of_kind(AttackKind::projectile), Move::flee);
    std::ranges::reverse(kind.behaviors);
    kind.leash_radius = 4000;
    place(kind, at(20, 15));
    join(at(18, 14));
    REQUIRE(until_event(EventType::telegraph, secs(5)));
    CHECK(length(enemy().at - enemy().post) > 3500);
}

} // namespace skerry::test
