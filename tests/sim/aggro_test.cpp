#include "tests/sim/arena.hpp"

#include <doctest/doctest.h>

namespace skerry::test {

TEST_CASE_FIXTURE(Arena, "an enemy notices the nearest opponent in range, on the first tick") {
    place(chaser(), at(20, 15));
    place(chaser(), at(20, 26.1));
    join(at(20, 20));
    join(at(16, 15));
    step();
    CHECK(enemy(0).phase == Phase::approach);
    CHECK(enemy(0).target == player(second_seat).id);
    CHECK(enemy(1).phase == Phase::guard);
}

TEST_CASE_FIXTURE(Arena,
                  "an enemy notices nobody behind a wall, outside its cone, beyond its leash or at home") {
    enemy::defs::Enemy kind = chaser();
    SUBCASE("wall") {
        lay(Tile::wall, {17, 10, 18, 20});
    }
    SUBCASE("cone") {
        kind.vision_half_angle = degrees(90);
    }
    SUBCASE("leash") {
        kind.leash_radius = 4900;
    }
    SUBCASE("home") {
        lay(Tile::home, {0, 0, 16, 30});
    }
    place(kind, at(20, 15), 0);
    join(at(15, 15));
    run(secs(1));
    CHECK(enemy().phase == Phase::guard);
    CHECK(enemy().facing == degrees(0));
}

TEST_CASE_FIXTURE(Arena, "an enemy sees across water and into its cone") {
    enemy::defs::Enemy kind = chaser();
    kind.vision_half_angle = degrees(30);
    lay(Tile::water, {17, 10, 18, 20});
    place(kind, at(20, 15), 170);
    join(at(15, 15));
    step();
    CHECK(enemy().phase == Phase::approach);
}

TEST_CASE_FIXTURE(Arena, "a leashed guard heals and walks to its post at patrol speed, noticing nobody") {
    place(chaser(), at(25, 15));
    join(at(20, 15));
    join(at(22, 29));
    step();
    hit(0, 40);
    walk_to(first_seat, at(2, 15));
    REQUIRE(until_phase(0, Phase::returning));
    CHECK(length(player().at - at(25, 15)) == doctest::Approx(14000).epsilon(0.02));
    CHECK(enemy().hp == 100);
    CHECK(count(EventType::leash_reset) == 1);

    walk_to(second_seat, at(23, 19));
    const Vec2 from = enemy().at;
    const Ticks took = rest_of_phase(0);
    CHECK(enemy().phase == Phase::guard);
    CHECK(within(enemy().at, at(25, 15), one_u));
    CHECK(length(enemy().at - from) / took.seconds() == doctest::Approx(1500).epsilon(0.05));
    CHECK(within(player(second_seat).at, enemy().at, 6000));
}

TEST_CASE_FIXTURE(Arena, "damage aggroes from anywhere, even while returning, for at least a second") {
    place(chaser(), at(35, 15));
    join(at(2, 15));
    step();
    for (int round = 0; round < 2; ++round) {
        hit(0, 5);
        const Ticks struck = now();
        CHECK(enemy().target == player().id);
        REQUIRE(until_phase(0, Phase::returning));
        CHECK(now() - struck >= secs(1));
        CHECK(now() - struck <= secs(1.1));
    }
}

TEST_CASE_FIXTURE(Arena, "an enemy turns on a new attacker only after holding its target for 5 s") {
    place(watcher(), at(20, 15));
    join(at(17, 15));
    join(at(28, 15));
    run(secs(4.8));
    hit(0, 1, second_seat);
    CHECK(enemy().target == player(first_seat).id);
    run(secs(0.3));
    hit(0, 1, second_seat);
    CHECK(enemy().target == player(second_seat).id);
}

TEST_CASE_FIXTURE(Arena, "a de-aggro and a change of target wait for a running attack to end") {
    enemy::defs::Attack slow = attack_of_kind(AttackKind::projectile);
    slow.telegraph = secs(6);
    slow.interruptible = false;
    enemy::defs::Enemy kind = fighter_with(slow);
    kind.turn = core::half_turn;
    place(kind, at(20, 15));
    join(at(15, 15));
    join(at(36, 15));
    walk_to(first_seat, at(1, 15));
    run(secs(5.5));
    Phase afterwards = Phase::returning;
    SUBCASE("de-aggro") {}
    SUBCASE("change of target") {
        command(sim::Leave{second_seat});
        command(sim::Join{second_seat, at(28, 15), true});
        hit(0, 1, second_seat);
        afterwards = Phase::telegraph;
    }
    CHECK(enemy().phase == Phase::telegraph);
    CHECK(enemy().target == player(first_seat).id);
    REQUIRE(until_phase(0, Phase::recovery));
    CHECK(count(EventType::leash_reset) == 0);
    CHECK(rest_of_phase(0) == secs(0.3));
    step();
    CHECK(enemy().phase == afterwards);
    CHECK(enemy().target == (afterwards == Phase::telegraph ? player(second_seat).id : ActorId::none));
}

TEST_CASE_FIXTURE(Arena, "when its target goes an enemy takes another in range, and otherwise de-aggroes") {
    place(watcher(), at(20, 15));
    join(at(18, 15));
    join(at(24, 15));
    step();
    command(sim::Leave{first_seat});
    step();
    CHECK(enemy().target == player(second_seat).id);
    command(sim::Leave{second_seat, true});
    step();
    CHECK(enemy().phase == Phase::returning);
}

TEST_CASE_FIXTURE(Arena, "an enemy de-aggroes when its target is down") {
    enemy::defs::Enemy kind = brawler();
    kind.attack = 500;
    place(kind, at(20, 15));
    join(at(18, 15), false);
    REQUIRE(until_event(EventType::downed));
    CHECK(until_phase(0, Phase::returning, secs(1)));
}

TEST_CASE_FIXTURE(Arena, "a target across water is given up after 6 s, unless an attack can land") {
    lay(Tile::water, {16, 0, 19, 30});
    enemy::defs::Enemy routed = brawler();
    routed.behaviors[1].path = enemy::defs::Path::graph;
    place(brawler(), at(20, 15));
    place(routed, at(20, 17));
    place(fighter_with(attack_of_kind(AttackKind::projectile), Move::chase), at(20, 13));
    join(at(15, 15));
    run(secs(6));
    CHECK(count(EventType::leash_reset) == 0);
    run(secs(0.4));
    CHECK(count(EventType::leash_reset) == 2);
    run(secs(10), [&] { REQUIRE(enemy(2).target == player().id); });
}

TEST_CASE_FIXTURE(Arena, "waiting behind other enemies is not being unreachable") {
    lay(Tile::wall, {0, 0, 40, 15});
    lay(Tile::wall, {0, 16, 40, 30});
    place(brawler(), at(18, 15.5));
    place(brawler(), at(19, 15.5));
    place(brawler(), at(20, 15.5));
    join(at(15, 15.5));
    run(secs(15));
    CHECK(count(EventType::leash_reset) == 0);
}

TEST_CASE_FIXTURE(Arena, "a return that makes no progress ends in place after 3 s") {
    lay(Tile::wall, {0, 0, 40, 15});
    lay(Tile::wall, {0, 16, 40, 30});
    place(chaser(), at(25, 15.5));
    join(at(20, 15.5));
    run(secs(2));
    command(sim::Leave{first_seat});
    step();
    REQUIRE(enemy().phase == Phase::returning);
    join(enemy().at + at(0.8, 0));
    CHECK(rest_of_phase(0) == secs(3) + one_tick);
    CHECK_FALSE(within(enemy().at, enemy().post, one_u));
}

TEST_CASE_FIXTURE(Arena,
                  "no pursuit, lunge, charge, leap or dive crosses onto home, and nothing hits there") {
    lay(Tile::home, {0, 0, 12, 30});
    double y = 12;
    for (const AttackKind kind : {AttackKind::arc, AttackKind::charge, AttackKind::leap, AttackKind::blast,
                                  AttackKind::lob, AttackKind::projectile}) {
        enemy::defs::Attack attack = attack_of_kind(kind);
        attack.range.max = 9000;
        attack.lunge = 6000;
        attack.active = secs(0.8);
        attack.effect.reach = 3000;
        y += 1;
        place(fighter_with(attack, Move::chase), at(16, y), angle_of(at(12.1, 15) - at(16, y)).degrees());
    }
    join(at(12.1, 15), false);
    REQUIRE(until_event(EventType::telegraph));
    REQUIRE(count(EventType::telegraph) == 6);
    walk_to(first_seat, at(11.9, 15));
    run(secs(4), [&] {
        for (const sim::EnemyReport& each : seen().enemies) {
            REQUIRE(each.at.x >= 12400);
        }
    });
    CHECK(count(EventType::attack) == 6);
    CHECK(count(EventType::hit) == 0);
    CHECK(count(EventType::leash_reset) == 6);
}

TEST_CASE_FIXTURE(Arena, "a display plays in full and in place, whatever hits land") {
    content.models[0].clips = {{"tht", secs(1)}};
    enemy::defs::Enemy kind = chaser();
    kind.clips.display = world::ClipId{0};
    place(kind, at(20, 15));
    join(at(10, 15));
    step();
    hit(0, 1);
    const Ticks began = now();
    CHECK(enemy().clip == "tht");
    run(secs(0.5));
    hit(0, 1);
    CHECK(enemy().phase == Phase::display);
    CHECK(enemy().at == at(20, 15));
    rest_of_phase(0);
    CHECK(now() - began == secs(1));
    CHECK(enemy().hp == 98);
}

TEST_CASE_FIXTURE(Arena, "inside its charge ring a chaser runs at one and a half times its speed") {
    enemy::defs::Enemy kind = chaser();
    kind.charge_ring = 4000;
    place(kind, at(20, 15));
    join(at(14.5, 15));
    step();
    CHECK(enemy().at == at(19.9, 15));
    REQUIRE(until_phase(0, Phase::run));
    CHECK(enemy().at == at(18.75, 15));
}

TEST_CASE_FIXTURE(Arena, "a flyer takes off before it pursues, crosses water, and lands back at its post") {
    enemy::defs::Enemy kind = chaser();
    kind.fly_height = 1300;
    lay(Tile::water, {16, 0, 19, 30});
    place(kind, at(20, 15));
    join(at(14.5, 15));
    REQUIRE(until([&] { return enemy().at != at(20, 15); }));
    CHECK(enemy().height == 1300);
    REQUIRE(until([&] { return enemy().at == at(15.3, 15); }));
    command(sim::Leave{first_seat});
    REQUIRE(until_phase(0, Phase::guard));
    run(secs(1));
    CHECK(enemy().height == 0);
}

} // namespace skerry::test
