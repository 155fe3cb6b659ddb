#include "tests/sim/duel.hpp"

namespace skerry::test {

TEST_CASE_FIXTURE(Arc, "an attack runs telegraph, window, recovery and loaf, and hits once, in its window") {
    kind.loaf = {secs(2.5), secs(4)};
    begin(18.5);
    CHECK(rest_of_phase(0) == secs(0.5));
    CHECK(events(EventType::hit).at(0).tick == now());
    CHECK(rest_of_phase(0) == secs(0.2));
    CHECK(rest_of_phase(0) == secs(0.3));
    CHECK(enemy().at == at(20, 15));
    REQUIRE(enemy().phase == Phase::loaf);
    run(secs(0.5));
    CHECK(std::abs(enemy().at.y - 15000) > 600);
    CHECK(kind.loaf.holds(rest_of_phase(0) + secs(0.5)));
    CHECK(enemy().phase == Phase::approach);
    CHECK(player().hp == 90);
}

TEST_CASE_FIXTURE(Arc, "an attacker's facing is locked, unless the attack is tracking") {
    SUBCASE("locked") {}
    SUBCASE("tracking") {
        attack.tracking = true;
    }
    begin(18.8);
    walk_to(first_seat, at(19.1, 16.5));
    REQUIRE(until_phase(0, Phase::recovery));
    CHECK((enemy().facing == degrees(180)) != attack.tracking);
    CHECK(count(EventType::hit) == (attack.tracking ? 1 : 0));
}

TEST_CASE_FIXTURE(Shot, "a mobile attack lets the behavior's move go on, and its telegraph moves with it") {
    attack.mobile = true;
    kind.behaviors = {{.move = Move::flee, .attack = first_attack}, {}};
    begin();
    run(secs(0.3));
    CHECK(enemy().at == at(21, 15));
    CHECK(replicated().telegraphs.at(0).shape.origin == enemy().at);
}

TEST_CASE_FIXTURE(Arc, "a lunge carries the attacker through its window, as its telegraph shows") {
    attack.range.max = 9000;
    attack.lunge = 3000;
    begin();
    CHECK(covers(replicated().telegraphs.at(0).shape, player().at, 400));
    REQUIRE(until_phase(0, Phase::recovery));
    CHECK(enemy().at == at(17, 15));
    CHECK(count(EventType::hit) == 1);
}

TEST_CASE_FIXTURE(Arc, "an attack hits everyone in its shape, unless it is single-target") {
    SUBCASE("as a rule") {}
    SUBCASE("single-target") {
        attack.single_target = true;
    }
    begin(18.5);
    join(at(19, 15), false);
    REQUIRE(until_phase(0, Phase::recovery));
    CHECK(player(first_seat).hp == 90);
    CHECK(player(second_seat).hp == (attack.single_target ? 100 : 90));
}

TEST_CASE_FIXTURE(Arc, "a dodge uses the attack up, even though the window outlasts it") {
    attack.active = secs(1);
    begin(18.5);
    dodge_in_place_at(now() + secs(0.5));
    REQUIRE(until_phase(0, Phase::recovery));
    CHECK(count(EventType::dodged) == 1);
    CHECK(player().hp == 100);
}

TEST_CASE("a dodge is invulnerable for exactly its first 0.2 s") {
    for (int early = -1; early <= 6; ++early) {
        Arc duel;
        duel.begin(18.5);
        duel.dodge_in_place_at(duel.now() + secs(0.5) - Ticks{early});
        duel.run(secs(1));
        CHECK(duel.player().hp == (early >= 0 && early < 6 ? 100 : 90));
    }
}

TEST_CASE("nothing hits through a wall") {
    for (const AttackKind kind : {AttackKind::arc, AttackKind::projectile, AttackKind::lob,
                                  AttackKind::charge, AttackKind::leap, AttackKind::blast}) {
        Duel duel(kind);
        duel.attack.effect.reach = 6000;
        duel.attack.effect.radius = 2000;
        duel.attack.effect.half_angle = degrees(180);
        duel.attack.range.max = 9000;
        duel.attack.telegraph = secs(1.5);
        duel.lay(Tile::wall, {18, 17, 19, 30});
        enemy::defs::Enemy attacker = fighter_with(duel.attack);
        if (kind == AttackKind::blast) {
            // Only one that cannot dive goes off with no way to its target.
            attacker.speed = {};
        }
        duel.place(attacker, at(20, 20));
        duel.join(at(17.5, 20), false);
        duel.step();
        duel.hit(0, 1);
        REQUIRE(duel.until_event(EventType::attack));
        duel.run(secs(2));
        CHECK(duel.count(EventType::hit) == 0);
    }
}

TEST_CASE_FIXTURE(Arc, "damage is attack times multiplier, less defence, and at least 1") {
    kind.attack = 25;
    attack.multiplier = Ratio::from(1.5);
    std::int32_t expected = 38;
    SUBCASE("no defence") {}
    SUBCASE("some") {
        content.tuning.player.defence = 60;
        expected = 19; // 38 - 15 - 3.8
    }
    SUBCASE("too much") {
        content.tuning.player.defence = 400;
        expected = 1;
    }
    begin(18.5);
    run(secs(1));
    CHECK(player().hp == 100 - expected);
}

TEST_CASE_FIXTURE(
    Arc, "a hit cancels an interruptible attack and hurts for 0.3 s; then poise holds for a second") {
    attack.cooldown = {};
    begin(18.5);
    hit(0, 1);
    const Ticks struck = now();
    CHECK(enemy().phase == Phase::hurt);
    CHECK(replicated().telegraphs.empty());
    CHECK(rest_of_phase(0) == secs(0.3));
    while (now() + one_tick < struck + secs(1)) {
        hit(0, 1);
        REQUIRE(enemy().phase != Phase::hurt);
    }
    CHECK(count(EventType::hit) == 1);
    hit(0, 1);
    CHECK(enemy().phase == Phase::hurt);
}

TEST_CASE_FIXTURE(Arc, "a hit does not stop an uninterruptible attack, or an enemy immune to hurt") {
    SUBCASE("uninterruptible") {
        attack.interruptible = false;
    }
    SUBCASE("immune") {
        kind.immune_to_hurt = true;
    }
    begin(18.5);
    hit(0, 7);
    CHECK(enemy().phase == Phase::telegraph);
    CHECK(enemy().hp == 93);
    CHECK(until_event(EventType::hit, secs(0.5)));
}

TEST_CASE_FIXTURE(Arc, "the dead lie for 1.5 s, blocking nobody, and their ids are not used again") {
    begin(18.5);
    const ActorId id = enemy().id;
    hit(0, 100);
    walk_to(first_seat, at(22, 15));
    run(secs(1.5) - one_tick);
    CHECK(enemy().phase == Phase::dead);
    CHECK(player().at == at(22, 15));
    step();
    CHECK(seen().enemies.empty());
    CHECK(count(EventType::hit) == 0);
    command(sim::Spawn{world::Archetype{0}, at(30, 15)});
    step();
    CHECK(enemy(1).id > id);
    CHECK(replicated().enemies.at(0).slot == 0);
}

TEST_CASE_FIXTURE(
    Lob,
    "a lob lands 0.9 s later where the target stood as the window opened, and its mark stays until then") {
    begin();
    walk_to(first_seat, at(15, 17));
    REQUIRE(until_event(EventType::attack));
    const Ticks released = now();
    walk_to(first_seat, at(15, 25));
    join(at(14, 17), false);
    join(at(16, 17), false);
    hit(0, 100);
    run(secs(0.5));
    CHECK(replicated().telegraphs.at(0).shape.origin == at(15, 17));
    CHECK(replicated().telegraphs.at(0).hits == released + secs(0.9));
    REQUIRE(until_event(EventType::impact));
    CHECK(now() - released == secs(0.9));
    CHECK(player(first_seat).hp == 100);
    CHECK(count(EventType::hit) == 2);
}

TEST_CASE_FIXTURE(
    Charge, "a charge ends at a wall, on a hit if it stops on one, or past the target by its overshoot") {
    Range<Length> ends;
    SUBCASE("wall") {
        lay(Tile::wall, {12, 0, 13, 30});
        ends = {13400, 13400};
    }
    SUBCASE("hit") {
        attack.stop_on_hit = true;
        ends = {16900, 17300};
    }
    SUBCASE("overshoot") {
        attack.overshoot = 3000;
        ends = {12400, 12400};
    }
    begin();
    REQUIRE(until_phase(0, Phase::recovery));
    CHECK(ends.holds(enemy().at.x));
    CHECK(rest_of_phase(0) == secs(0.3));
}

TEST_CASE_FIXTURE(Arena, "a berserk-only attack is never chosen while the leader lives") {
    enemy::defs::Attack dive = attack_of_kind(AttackKind::blast);
    dive.berserk_only = true;
    place(fighter_with(dive), at(20, 15), 180, 1);
    place(bystander(), at(30, 25));
    join(at(16, 15));
    CHECK_FALSE(until_event(EventType::telegraph, secs(3)));
    hit(1, 100);
    CHECK(until_event(EventType::telegraph, Ticks{2}));
}

TEST_CASE("a giant and a midget both reach a player who touches a corner or stands inside") {
    for (const Length half_size : {200, 4000}) {
        for (const Length offset : {half_size + 400, 100, 0}) {
            Arena arena;
            enemy::defs::Enemy kind = brawler();
            kind.half_size = half_size;
            kind.detection_range = 10000;
            arena.place(kind, at(20, 15));
            arena.join(at(20, 15) + Vec2{offset, offset});
            arena.run(secs(7));
            CHECK(arena.count(EventType::hit) >= 3);
        }
    }
}

} // namespace skerry::test
