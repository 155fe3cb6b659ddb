#include "tests/sim/arena.hpp"

#include <doctest/doctest.h>

#include <cmath>
#include <string>

namespace skerry::test {
namespace {

using enemy::defs::Behavior;
using enemy::defs::BehaviorId;
using enemy::defs::Requirements;
using enemy::defs::Slot;

/// An enemy 4 u from a player, whose first behavior has the requirements under test.
struct Trial : Arena {
    enemy::defs::Enemy kind = watcher();

    Trial() {
        enemy::defs::Attack gear = attack_of_kind(AttackKind::projectile);
        gear.name = "gear";
        gear.equipment = true;
        kind.attacks = {attack_of_kind(AttackKind::projectile), gear};
        kind.attacks[0].slot = Slot::primary;
        kind.behaviors = {{.name = "tested", .timer = {-1}}, {.name = "fallback", .timer = {-1}}};
        kind.immune_to_hurt = true;
    }

    void start(const Requirements& when) {
        kind.behaviors[0].when = when;
        place(kind, at(20, 15));
        join(at(15.6, 15), false);
        step();
    }

    std::string chosen() {
        step();
        return enemy().behavior != nullptr ? enemy().behavior->name : "none";
    }
    bool admits() { return chosen() == "tested"; }

    /// Why it refuses, as the inspector puts it.
    std::string refusal() { return admits() ? "it does not refuse" : inspect().behaviors[0].why; }
};

} // namespace

TEST_CASE_FIXTURE(Trial, "slot holds when it has an attack in that slot") {
    SUBCASE("admits") {
        start({.slot = Slot::primary});
        CHECK(admits());
    }
    SUBCASE("refuses") {
        start({.slot = Slot::special});
        CHECK(refusal() == "it has no attack in the special slot");
    }
}

TEST_CASE_FIXTURE(Trial, "skill holds when the attack in the slot is the named one") {
    SUBCASE("admits") {
        start({.slot = Slot::primary, .skill = "projectile"});
        CHECK(admits());
    }
    SUBCASE("refuses") {
        start({.slot = Slot::primary, .skill = "gear"});
        CHECK(refusal() == "the attack in that slot is not gear");
    }
}

TEST_CASE_FIXTURE(Trial,
                  "ready holds while the attack has a charge, and each charge returns by its cooldown") {
    kind.attacks[0].charges = 2;
    kind.attacks[0].cooldown = secs(5);
    kind.behaviors[0].attack = first_attack;
    start({.slot = Slot::primary, .ready = true});
    run(secs(3));
    CHECK(count(EventType::telegraph) == 2);
    CHECK(refusal() == "the attack has no charge left");
    CHECK(inspect().attacks[0].charges == 0);
    run(secs(8));
    const std::vector<TimedEvent> starts = events(EventType::telegraph);
    REQUIRE(starts.size() == 4);
    CHECK(starts[2].tick - starts[0].tick == secs(5));
    CHECK(starts[3].tick - starts[0].tick == secs(10));
}

TEST_CASE_FIXTURE(Trial, "equipment is fired while it is ready, on charges of its own") {
    kind.behaviors[0].fire_equipment = true;
    start({.equipment_ready = true});
    CHECK(admits());
    CHECK(enemy().attack->name == "gear");
    REQUIRE(until_phase(0, Phase::approach));
    CHECK(refusal() == "its equipment is not ready");
    CHECK(inspect().attacks[0].charges == 1);
}

TEST_CASE_FIXTURE(Trial, "own health holds between its bounds") {
    start({.own_health = {Ratio{250}, Ratio{500}}});
    CHECK(refusal() == "its own health fraction 1 is above max 0.5");
    hit(0, 50);
    CHECK(admits());
    hit(0, 26);
    CHECK(refusal() == "its own health fraction 0.24 is below min 0.25");
}

TEST_CASE_FIXTURE(Trial, "target health holds between its bounds") {
    kind.behaviors[1] = {.name = "shoot", .when = {.ready = false}, .attack = first_attack};
    start({.target_health = {.max = Ratio{950}}});
    CHECK(refusal() == "its opponent's health fraction 1 is above max 0.95");
    REQUIRE(until_phase(0, Phase::approach));
    run(secs(0.3));
    CHECK(admits());
}

TEST_CASE_FIXTURE(Trial, "distance runs from the enemy's edge and holds between its bounds") {
    kind.behaviors[0].source = {"enemies/sample.json", 9};
    Requirements when{.distance = {3000, 4000}};
    when.sources[index_of(enemy::defs::Requirement::distance)] = {"enemies/sample.json", 12};
    start(when);
    CHECK(admits());
    CHECK(inspect().behaviors[0].source == "enemies/sample.json:9");
    walk_to(first_seat, at(12.4, 15));
    run(secs(1));
    CHECK(refusal() == "distance 7.2 is above max 4");
    CHECK(inspect().behaviors[0].source == "enemies/sample.json:12");
    CHECK(inspect().behaviors[1].running);
    walk_to(first_seat, at(17.6, 15));
    run(secs(1.5));
    CHECK(refusal() == "distance 2 is below min 3");
}

TEST_CASE_FIXTURE(Trial, "line of sight holds with the target behind it, but not behind a wall") {
    kind.behaviors[0].aim = enemy::defs::Aim::none;
    kind.turn = {};
    lay(Tile::wall, {17, 17, 20, 19});
    start({.line_of_sight = true});
    walk_to(first_seat, at(15.6, 13));
    run(secs(0.5));
    walk_to(first_seat, at(24, 13));
    run(secs(2));
    CHECK(admits());
    walk_to(first_seat, at(24, 21));
    run(secs(2));
    walk_to(first_seat, at(17, 21));
    run(secs(2));
    CHECK(refusal() == "a wall is in the way");
}

TEST_CASE_FIXTURE(Trial, "aimed holds once it has turned to face the target") {
    kind.turn = degrees(2);
    start({.aimed = true});
    CHECK(admits());
    walk_to(first_seat, at(19, 17));
    run(secs(0.8));
    CHECK(refusal() == "it is not facing the target");
    run(secs(1));
    CHECK(admits());
}

TEST_CASE_FIXTURE(Trial, "grounded holds on the ground") {
    SUBCASE("admits") {
        start({.grounded = true});
        CHECK(admits());
    }
    SUBCASE("refuses") {
        kind.hover = 500;
        start({.grounded = true});
        CHECK(refusal() == "it is off the ground");
    }
}

TEST_CASE_FIXTURE(Trial, "no repeat holds unless the behavior was the last one chosen") {
    start({.no_repeat = true});
    CHECK(inspect().behaviors[0].why == "it was the last behavior chosen");
    CHECK(chosen() == "fallback");
    CHECK(chosen() == "tested");
    CHECK(chosen() == "fallback");
}

TEST_CASE_FIXTURE(Trial, "max times holds until the behavior has been chosen that often") {
    start({.max_times = 3});
    CHECK(admits());
    CHECK(admits());
    CHECK(refusal() == "it has been chosen 3 times of max 3");
}

TEST_CASE_FIXTURE(Trial, "current behavior holds while the named one is running") {
    start({.current_behavior = BehaviorId{1}});
    CHECK(admits());
    CHECK(inspect().behaviors[0].why == "the running behavior is not fallback");
    CHECK_FALSE(admits());
}

TEST_CASE_FIXTURE(Trial, "berserk holds once its leader has died") {
    kind.behaviors[0].when.berserk = true;
    place(kind, at(20, 15), 180, 1);
    place(bystander(), at(30, 25));
    join(at(16, 15));
    CHECK(refusal() == "no leader of its own has died");
    hit(1, 100);
    CHECK(admits());
}

TEST_CASE_FIXTURE(Trial, "a behavior is kept until its timer runs out") {
    kind.behaviors[0].timer = secs(1);
    start({.max_times = 1});
    run(secs(1) - one_tick, [&] { REQUIRE(enemy().behavior->name == "tested"); });
    CHECK(chosen() == "fallback");
}

TEST_CASE_FIXTURE(Trial, "a next behavior is tried once before the list, and hurt clears it") {
    kind.immune_to_hurt = false;
    kind.behaviors[0].next = BehaviorId{1};
    start({});
    SUBCASE("tried once") {
        CHECK(chosen() == "fallback");
        CHECK(chosen() == "tested");
    }
    SUBCASE("cleared") {
        step();
        hit(0, 1);
        REQUIRE(enemy().behavior->name == "tested");
        rest_of_phase(0);
        CHECK(chosen() == "tested");
    }
}

TEST_CASE_FIXTURE(Trial,
                  "when no behavior holds the enemy shows its idle phase, and keeps its health and target") {
    kind.behaviors.pop_back();
    start({.distance = {.max = 4000}});
    hit(0, 30);
    const Vec2 stood = player().at;
    walk_to(first_seat, at(12, 15));
    run(secs(10));
    CHECK(enemy().phase == Phase::guard);
    CHECK(enemy().hp == 70);
    CHECK(enemy().target == player().id);
    CHECK(inspect().leash == "no behavior holds, so it waits and keeps its target");
    walk_to(first_seat, stood);
    CHECK(until_phase(0, Phase::approach, secs(2)));
    CHECK(count(EventType::aggro) == 1);
    walk_to(first_seat, at(1, 15));
    CHECK(until_event(EventType::leash_reset));
}

TEST_CASE_FIXTURE(Trial, "a behavior that names an attack needs it in range, unless it has ready false") {
    kind.attacks[0].range.max = 2000;
    kind.behaviors[0].attack = first_attack;
    kind.behaviors[0].move = Move::chase;
    kind.behaviors[0].timer = secs(10);
    SUBCASE("as a rule") {
        start({});
        CHECK(refusal() == "projectile is out of range: distance 4 is above max 2");
    }
    SUBCASE("ready false") {
        start({.ready = false});
        CHECK(admits());
        CHECK(until_phase(0, Phase::telegraph, secs(1)));
        CHECK(enemy().at == at(18, 15));
    }
}

TEST_CASE_FIXTURE(Trial, "any picks by weight among the ready attacks whose range holds the distance") {
    enemy::defs::Attack shot = attack_of_kind(AttackKind::projectile);
    shot.cooldown = {};
    kind.attack = 0;
    kind.attacks = {shot, shot, shot};
    kind.attacks[0].weight = Ratio::from(3);
    kind.attacks[2].range = {5000, 9000};
    kind.behaviors[0].any_attack = true;
    place(kind, at(20, 15));
    join(at(16, 15));
    run(secs(300));
    std::array<int, 3> uses{};
    for (const TimedEvent& event : events(EventType::telegraph)) {
        ++uses.at(event.detail);
    }
    CHECK(uses[0] / static_cast<double>(uses[1]) == doctest::Approx(3).epsilon(0.2));
    CHECK(uses[2] == 0);
}

TEST_CASE_FIXTURE(Trial, "one cooldown may span all of an enemy's attacks") {
    kind.attacks[0].cooldown = {};
    kind.shared_cooldown = secs(3);
    kind.behaviors[0].attack = first_attack;
    start({});
    run(secs(4));
    CHECK(events(EventType::telegraph).at(1).tick - events(EventType::telegraph).at(0).tick == secs(3));
}

TEST_CASE("each move goes its own way, and sprinting is half as fast again") {
    const auto after_half_a_second = [](Behavior behavior) {
        Arena arena;
        enemy::defs::Enemy kind = bystander();
        behavior.timer = secs(9);
        kind.behaviors = {behavior};
        arena.place(kind, at(20, 15));
        arena.join(at(15, 15));
        arena.run(secs(0.5));
        return arena.enemy().at - at(15, 15);
    };
    CHECK(after_half_a_second({.move = Move::stop}) == at(5, 0));
    CHECK(after_half_a_second({.move = Move::chase}) == at(3.5, 0));
    CHECK(after_half_a_second({.move = Move::flee}) == at(6.5, 0));
    CHECK(after_half_a_second({.move = Move::flee, .sprint = true}) == at(7.25, 0));
    const Vec2 strafed = after_half_a_second({.move = Move::strafe});
    CHECK(length(strafed) == doctest::Approx(5000).epsilon(0.01));
    CHECK(std::abs(strafed.y) > 1400);
    CHECK(length(after_half_a_second({.move = Move::strafe, .orbit = 2500})) < 4100);
    const Vec2 circled = after_half_a_second({.move = Move::circle});
    CHECK(length(circled) < 4300);
    CHECK(std::abs(circled.y) > 1000);
}

TEST_CASE("each aim faces its own way") {
    const auto facing = [](enemy::defs::Aim aim) {
        Arena arena;
        enemy::defs::Enemy kind = bystander();
        arena.land().markers = {{"well", at(20, 25)}};
        kind.behaviors = {{.move = Move::flee,
                           .target = enemy::defs::TargetKind::custom,
                           .marker = "well",
                           .aim = aim,
                           .speed = {10}}};
        arena.place(kind, at(20, 15), 45, 1);
        arena.place(bystander(), at(30, 15));
        arena.join(at(15, 15));
        arena.run(secs(0.5));
        return std::lround(arena.enemy().facing.degrees()) % 360;
    };
    CHECK(facing(enemy::defs::Aim::target) == 90);
    CHECK(facing(enemy::defs::Aim::enemy) == 180);
    CHECK(facing(enemy::defs::Aim::leader) == 0);
    CHECK(facing(enemy::defs::Aim::move_direction) == 270);
    CHECK(facing(enemy::defs::Aim::none) == 45);
}

TEST_CASE_FIXTURE(Trial, "a behavior holds only if its target exists") {
    std::string why;
    SUBCASE("leader") {
        kind.behaviors[0].target = enemy::defs::TargetKind::leader;
        why = "it has no leader";
    }
    SUBCASE("friend") {
        kind.behaviors[0].target = enemy::defs::TargetKind::friendly;
        why = "no friend is in range";
    }
    SUBCASE("marker") {
        kind.behaviors[0].target = enemy::defs::TargetKind::custom;
        kind.behaviors[0].marker = "well";
        why = "the land has no marker well";
    }
    start({});
    CHECK(refusal() == why);
}

TEST_CASE_FIXTURE(Arena, "a friend target is the nearest team-mate that fits, and a heal restores it") {
    enemy::defs::Enemy healer = fighter_with(attack_of_kind(AttackKind::heal));
    healer.behaviors[0].target = enemy::defs::TargetKind::friendly;
    healer.behaviors[0].when.target_health.max = Ratio{990};
    place(healer, at(20, 15));
    for (const double y : {16, 18, 20}) {
        place(watcher(), at(20, y));
    }
    join(at(16, 17));
    step();
    command(sim::Damage{.enemy = enemy(3).id, .amount = 50});
    hit(2, 15);
    REQUIRE(until_event(EventType::healed));
    CHECK(enemy(2).hp == 95);
    REQUIRE(until_event(EventType::healed));
    CHECK(enemy(2).hp == 100);
    REQUIRE(until_event(EventType::healed));
    CHECK(enemy(3).hp == 60);
}

TEST_CASE_FIXTURE(Trial, "reset target picks the nearest opponent on changing to another behavior") {
    bool resets = false;
    SUBCASE("on") {
        resets = true;
    }
    SUBCASE("off") {}
    kind.behaviors[0].reset_target = resets;
    kind.behaviors[0].timer = secs(1);
    start({.max_times = 1});
    join(at(22, 15));
    run(secs(0.9));
    CHECK(enemy().target == player(first_seat).id);
    run(secs(0.2));
    CHECK(enemy().target == player(resets ? second_seat : first_seat).id);
}

TEST_CASE_FIXTURE(Arena, "one that cannot back away for a second attacks in place of fleeing, at any range") {
    enemy::defs::Attack shot = attack_of_kind(AttackKind::projectile);
    shot.range.min = 3000;
    enemy::defs::Enemy kind = fighter_with(shot);
    kind.behaviors.insert(kind.behaviors.begin(),
                          {.name = "back_off", .when = {.distance = {.max = 4000}}, .move = Move::flee});
    SUBCASE("cornered") {
        place(kind, at(39.6, 29.6));
        join(at(38.6, 28.6));
        REQUIRE(until_event(EventType::telegraph));
        CHECK(Range<Ticks>{secs(1), secs(1.4)}.holds(now()));
        CHECK(until_event(EventType::hit, secs(1)));
        CHECK(until_event(EventType::telegraph, secs(1.8)));
    }
    SUBCASE("followed by a player who keeps up") {
        place(kind, at(20, 15));
        join(at(19, 15));
        const auto follow = [&] {
            walk_to(first_seat, enemy().at - at(1, 0));
            return count(EventType::telegraph) > 0;
        };
        REQUIRE(until(follow, secs(1.4)));
        CHECK(now() >= secs(1));
    }
    SUBCASE("free") {
        place(kind, at(20, 15));
        join(at(19, 15));
        REQUIRE(until_event(EventType::telegraph));
        CHECK(enemy().at.x >= 23400);
    }
}

} // namespace skerry::test
