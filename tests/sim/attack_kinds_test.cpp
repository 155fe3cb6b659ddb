#include "tests/sim/duel.hpp"

namespace skerry::test {

TEST_CASE_FIXTURE(Shot,
                  "a projectile leaves as the window opens, flies at its speed and is spent on one player") {
    begin();
    join(at(13, 15), false);
    REQUIRE(until_event(EventType::attack));
    const Ticks released = now();
    REQUIRE(until_event(EventType::hit));
    CHECK(now() - released == Ticks{11});
    CHECK(seen().projectiles.empty());
    run(secs(1));
    CHECK(player(second_seat).hp == 100);
}

TEST_CASE_FIXTURE(Shot, "a projectile never tunnels, at any speed") {
    attack.effect.speed = {300000};
    begin();
    CHECK(until_event(EventType::hit, secs(1)));
}

TEST_CASE_FIXTURE(Shot, "a dodged projectile flies on") {
    begin();
    join(at(13, 15), false);
    dodge_in_place_at(now() + secs(0.5) + Ticks{9});
    run(secs(1));
    CHECK(player(first_seat).hp == 100);
    CHECK(player(second_seat).hp == 90);
}

TEST_CASE_FIXTURE(Charge, "a charge passes through a player, lands once, and goes its whole range") {
    begin();
    REQUIRE(until_phase(0, Phase::recovery));
    CHECK(enemy().at == at(11, 15));
    CHECK(count(EventType::hit) == 1);
}

TEST_CASE("a charge or a leap is not begun when the target is in sight but the body has no way to it") {
    for (const AttackKind kind : {AttackKind::charge, AttackKind::leap}) {
        Arena arena;
        arena.lay(Tile::wall, {18, 10, 19, 15});
        arena.place(fighter_with(attack_of_kind(kind)), at(20, 15.2));
        arena.join(at(15, 15.2));
        CHECK_FALSE(arena.until_event(EventType::telegraph, secs(1)));
        CHECK(arena.inspect().behaviors[0].why ==
              std::string(name_of(kind)) + " has no room to reach the target");
        arena.walk_to(first_seat, at(15, 18));
        CHECK(arena.until_event(EventType::telegraph, secs(1)));
    }
}

TEST_CASE("a charge goes as far as its telegraph shows, even past a corner that it only just clears") {
    for (Length player_y = 17000; player_y < 19500; player_y += 150) {
        Arena arena;
        arena.lay(Tile::wall, {18, 10, 19, 15});
        arena.place(fighter_with(attack_of_kind(AttackKind::charge)), at(19.9, 15.15));
        arena.join({16000, player_y});
        if (arena.until_event(EventType::telegraph, secs(0.2))) {
            const Length shown = arena.replicated().telegraphs.at(0).shape.travel;
            REQUIRE(arena.until_phase(0, Phase::recovery));
            CHECK(length(arena.enemy().at - at(19.9, 15.15)) == doctest::Approx(shown).epsilon(0.002));
        } else {
            CHECK(player_y < 17200);
        }
    }
}

TEST_CASE_FIXTURE(Charge, "a dodge lets a charge that stops on a hit pass on") {
    attack.stop_on_hit = true;
    begin();
    dodge_in_place_at(now() + secs(0.5) + Ticks{5});
    REQUIRE(until_phase(0, Phase::recovery));
    CHECK(count(EventType::dodged) == 1);
    CHECK(enemy().at == at(11, 15));
}

TEST_CASE_FIXTURE(Charge, "a charge that ends on a player moves to the nearest spot that is clear") {
    attack.range.max = 5200;
    begin();
    REQUIRE(until_phase(0, Phase::recovery));
    CHECK(enemy().at == at(14.2, 15));
    CHECK(player().at == at(15, 15));
}

TEST_CASE_FIXTURE(Charge, "a knockdown can last the whole recovery, in which the attacker takes double") {
    attack.interruptible = false;
    attack.knockdown_until_recovered = true;
    attack.recovery = secs(1.5);
    attack.recovery_vulnerable_mult = Ratio::from(2);
    begin();
    hit(0, 10);
    REQUIRE(until_event(EventType::hit));
    walk_to(first_seat, at(15, 25));
    REQUIRE(until_phase(0, Phase::recovery));
    const Ticks from = now();
    hit(0, 10);
    CHECK(enemy().hp == 70);
    hit(0, 1, first_seat, Status::freeze);
    rest_of_phase(0);
    CHECK(now() - from == secs(1.5));
    CHECK(player().stance == world::Stance::knocked_down);
    CHECK(player().at == at(15, 15));
    run(secs(0.2));
    CHECK(player().at.y > 15000);
}

TEST_CASE_FIXTURE(Leap, "a leap goes over every body to where the target stood, and hits only as it lands") {
    attack.active = secs(0.6);
    attack.effect.height = 2000;
    begin();
    command(sim::Spawn{world::Archetype{0}, at(17.5, 15)});
    REQUIRE(until_phase(0, Phase::active));
    run(secs(0.3));
    CHECK(enemy().height > 1900);
    CHECK(count(EventType::hit) == 0);
    REQUIRE(until_phase(0, Phase::recovery));
    CHECK(events(EventType::impact).at(0).at == at(15, 15));
    CHECK(events(EventType::hit).at(0).tick == now() - one_tick);
    CHECK(enemy().height == 0);
    CHECK(length(enemy().at - player().at) == 800);
}

TEST_CASE_FIXTURE(Leap, "a dodge is tested at a leap's landing, not at its take-off") {
    attack.active = secs(0.6);
    Ticks after = secs(0.5);
    SUBCASE("take-off") {}
    SUBCASE("landing") {
        after = secs(1);
    }
    begin();
    dodge_in_place_at(now() + after);
    run(secs(1));
    CHECK(player().hp == (after == secs(1) ? 100 : 90));
}

TEST_CASE_FIXTURE(Leap, "a leaper that is struck from the air comes down solid and clear") {
    attack.active = secs(0.6);
    begin();
    run(secs(1.0));
    hit(0, 1);
    CHECK(enemy().phase == Phase::hurt);
    CHECK_FALSE(world::overlap(enemy().at, player().at, 800));
    run(secs(1));
    CHECK(enemy().height == 0);
    CHECK(count(EventType::hit) == 0);
}

TEST_CASE_FIXTURE(Leap, "an uninterruptible leaper that is frozen in the air keeps to its arch and lands") {
    attack.active = secs(1);
    attack.interruptible = false;
    attack.effect.height = 2000;
    begin();
    run(secs(0.7));
    hit(0, 1, first_seat, Status::freeze);
    run(secs(0.8), [&] { REQUIRE(enemy().height <= 2000); });
    CHECK(enemy().phase == Phase::recovery);
    CHECK(enemy().height == 0);
}

TEST_CASE_FIXTURE(Blast, "a blast goes off on contact, harmlessly against a dodge, and the enemy dies") {
    attack.active = secs(2);
    begin();
    std::int32_t hp = 90;
    SUBCASE("standing") {}
    SUBCASE("dodging") {
        dodge_in_place_at(now() + secs(0.5) + Ticks{10});
        hp = 100;
    }
    REQUIRE(until_phase(0, Phase::dead, secs(1.1)));
    CHECK(enemy().at == at(15.8, 15));
    CHECK(player().hp == hp);
}

TEST_CASE_FIXTURE(Blast, "a blast that meets nobody aims and dives again, whatever its cooldown and loaf") {
    kind.loaf = {secs(3), secs(3)};
    begin();
    REQUIRE(until_phase(0, Phase::dead, secs(2.5)));
    CHECK(count(EventType::telegraph) == 3);
    CHECK(count(EventType::impact) == 1);
    CHECK(enemy().at == at(15.8, 15));
    CHECK(player().hp == 90);
}

TEST_CASE_FIXTURE(Blast, "a blast winds up once, and its later telegraphs still last 0.4 s") {
    content.models[0].clips = {{"spin", secs(1)}};
    attack.windup_clips = {{world::ClipId{0}, secs(1)}};
    attack.telegraph = secs(1);
    attack.cooldown = {};
    begin();
    SUBCASE("after a miss") {}
    SUBCASE("after a hit") {
        hit(0, 1);
    }
    REQUIRE(until_event(EventType::telegraph));
    CHECK(events(EventType::telegraph).back().amount == secs(0.4).count);
    CHECK(rest_of_phase(0) == secs(0.4));
}

TEST_CASE("a dive explodes on its target from any direction") {
    for (int direction = 0; direction < 360; direction += 7) {
        CAPTURE(direction);
        Arena arena;
        enemy::defs::Enemy kind = fighter_with(attack_of_kind(AttackKind::blast));
        kind.attacks[0].active = secs(1);
        arena.place(kind, at(20, 15) + along(degrees(direction), 3000), direction + 180);
        arena.join(at(20, 15));
        CHECK(arena.until_event(EventType::hit, secs(1)));
    }
}

TEST_CASE_FIXTURE(Blast, "a blast that cannot dive goes off as its window closes") {
    kind.speed = {};
    begin();
    REQUIRE(until_phase(0, Phase::active));
    CHECK(rest_of_phase(0) == secs(0.2) - one_tick);
    CHECK(enemy().phase == Phase::dead);
    CHECK(count(EventType::impact) == 1);
    CHECK(player().hp == 100);
}

TEST_CASE("a diver goes round a corner or a team-mate in its lane, and does not dive into it for ever") {
    for (const bool by_a_corner : {true, false}) {
        Arena arena;
        arena.place(fighter_with(attack_of_kind(AttackKind::blast), Move::chase), at(20, 15.2));
        if (by_a_corner) {
            arena.lay(Tile::wall, {17, 13, 19, 15});
        } else {
            arena.place(bystander(), at(18, 15.2));
        }
        arena.join(at(15, 15.2));
        CHECK(arena.until_event(EventType::hit, secs(6)));
    }
}

TEST_CASE_FIXTURE(Shot,
                  "a multiplier of 0 deals no damage but still inflicts, and any other deals at least 1") {
    attack.effect.inflicts = Status::slow;
    SUBCASE("none") {
        attack.multiplier = Ratio{0};
    }
    SUBCASE("tiny") {
        attack.multiplier = Ratio{1};
    }
    begin();
    REQUIRE(until_event(EventType::hit));
    CHECK(player().hp == 100 - attack.multiplier.permille);
    CHECK(player().statuses.has(Status::slow));
}

TEST_CASE_FIXTURE(Shot, "a recovery_vulnerable_mult of 0 lets no damage through") {
    attack.recovery_vulnerable_mult = Ratio{0};
    begin();
    REQUIRE(until_phase(0, Phase::recovery));
    hit(0, 10);
    CHECK(enemy().hp == 100);
}

} // namespace skerry::test
