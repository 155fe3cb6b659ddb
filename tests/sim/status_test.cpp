#include "tests/sim/arena.hpp"

#include <doctest/doctest.h>

#include <map>

namespace skerry::test {
namespace {

/// A sturdy enemy that hits do not stagger, so that only statuses show.
struct AfflictedEnemy : Arena {
    enemy::defs::Enemy kind = chaser();

    AfflictedEnemy() {
        kind.hp = 1000;
        kind.immune_to_hurt = true;
        kind.detection_range = kind.leash_radius = 60000;
    }

    void begin(double player_x = 1) {
        place(kind, at(38, 15));
        join(at(player_x, 15));
        step();
    }

    void give(Status status) { hit(0, 1, first_seat, status); }

    Length covered_in(Ticks time) {
        const Vec2 from = enemy().at;
        run(time);
        return length(enemy().at - from);
    }

    void arm(bool interruptible = true) {
        enemy::defs::Attack shot = attack_of_kind(AttackKind::projectile);
        shot.cooldown = {};
        shot.interruptible = interruptible;
        const enemy::defs::Enemy armed = fighter_with(shot);
        kind.attacks = armed.attacks;
        kind.behaviors = armed.behaviors;
    }
};

/// A mortal player, up to the moment that an attack with that effect hits.
struct AfflictedPlayer : Arena {
    enemy::defs::Attack attack = attack_of_kind(AttackKind::arc);

    void suffer(std::optional<Status> status, bool invulnerable = false) {
        attack.cooldown = secs(60);
        attack.effect.inflicts = status;
        place(fighter_with(attack), at(20, 15));
        join(at(18.5, 15), invulnerable);
        REQUIRE(until_event(EventType::hit));
    }
};

/// How often each status came of single hits on fresh enemies.
std::map<Status, int> procs(Element element, std::int32_t level, std::uint32_t hits) {
    Arena arena(100, 100);
    for (std::uint32_t i = 0; i < hits; ++i) {
        arena.place(bystander(), at(1 + i % 40 * 2, 1 + (i - i % 40) / 20.0));
    }
    for (const sim::EnemyReport& enemy : arena.seen().enemies) {
        arena.command(sim::Damage{enemy.id, first_seat, 1, element, level});
    }
    arena.step();
    std::map<Status, int> counts;
    for (const TimedEvent& event : arena.events(EventType::status)) {
        ++counts[static_cast<Status>(event.detail)];
    }
    return counts;
}

} // namespace

TEST_CASE("a hit procs with 10% and 10% a level, evenly among its element's statuses") {
    CHECK(procs(Element::fire, 0, 1000)[Status::burn] == doctest::Approx(100).epsilon(0.25));
    CHECK(procs(Element::light, 4, 1000)[Status::sleep] == doctest::Approx(500).epsilon(0.1));
    CHECK(procs(Element::none, 9, 100).empty());
    const std::map<Element, std::pair<Status, Status>> pairs{
        {Element::ice, {Status::freeze, Status::slow}},
        {Element::lightning, {Status::stun, Status::paralysis}},
        {Element::dark, {Status::poison, Status::devil}}};
    for (const auto& [element, pair] : pairs) {
        std::map<Status, int> counts = procs(element, 9, 400);
        CHECK(counts[pair.first] + counts[pair.second] == 400);
        CHECK(counts[pair.first] == doctest::Approx(200).epsilon(0.15));
    }
}

TEST_CASE("weakness deals half as much again, for exactly the five pairs") {
    const std::vector<std::pair<Element, Element>> weak{{Element::fire, Element::ice},
                                                        {Element::ice, Element::fire},
                                                        {Element::lightning, Element::dark},
                                                        {Element::dark, Element::lightning},
                                                        {Element::light, Element::dark}};
    for (std::size_t i = 0; i < count_of<Element> * count_of<Element>; ++i) {
        const std::pair pair{static_cast<Element>(i / count_of<Element>),
                             static_cast<Element>(i % count_of<Element>)};
        AfflictedEnemy arena;
        arena.kind.element = pair.second;
        arena.begin();
        arena.hit_with(0, 20, pair.first);
        CHECK(arena.events(EventType::damaged).at(0).amount ==
              (std::ranges::count(weak, pair) > 0 ? 30 : 20));
    }
}

TEST_CASE_FIXTURE(AfflictedEnemy, "burn takes 3% a second for 3 s and a tenth of defence") {
    kind.defence = 100;
    begin();
    give(Status::burn);
    hit(0, 300);
    CHECK(events(EventType::damaged).back().amount == 233); // 300 - 22.5 - 45; 225 without the burn.
    run(secs(4));
    CHECK(enemy().hp == 1000 - 1 - 233 - 90);
    CHECK(enemy().statuses.empty());
}

TEST_CASE_FIXTURE(AfflictedEnemy, "poison takes 5% a second for 3 s, and damage over time is not a hit") {
    kind.immune_to_hurt = false;
    kind.poise = {};
    begin();
    give(Status::poison);
    run(secs(0.4));
    run(secs(4), [&] { REQUIRE(enemy().phase != Phase::hurt); });
    CHECK(enemy().hp == 1000 - 1 - 150);
    CHECK(count(EventType::damaged) == 1);
}

TEST_CASE_FIXTURE(AfflictedEnemy, "freeze holds for 2 s, unless a hit deals half as much again and ends it") {
    begin();
    give(Status::freeze);
    SUBCASE("left alone") {
        CHECK(covered_in(secs(2)) == 0);
    }
    SUBCASE("hit") {
        hit(0, 20, first_seat, Status::freeze);
        CHECK(enemy().hp == 969);
    }
    CHECK(enemy().statuses.empty());
    CHECK(covered_in(secs(1)) == 3000);
}

TEST_CASE_FIXTURE(AfflictedEnemy, "sleep holds for 2 s, unless a hit ends it") {
    begin();
    give(Status::sleep);
    SUBCASE("left alone") {
        CHECK(covered_in(secs(2)) == 0);
    }
    SUBCASE("hit") {
        hit(0, 20);
        CHECK(enemy().hp == 979);
    }
    CHECK(covered_in(secs(1)) == 3000);
}

TEST_CASE_FIXTURE(AfflictedEnemy, "slow cuts speed to 0.6 for 3 s, and never stacks or refreshes") {
    begin();
    give(Status::slow);
    CHECK(covered_in(secs(1) - one_tick) == 1740);
    give(Status::slow);
    CHECK(covered_in(secs(2)) == 3600);
    CHECK(covered_in(secs(1)) == 3000);
    CHECK(count(EventType::status) == 1);
}

TEST_CASE_FIXTURE(AfflictedEnemy, "stun roots for 1 s and stops attacks for 3") {
    arm();
    kind.behaviors[1].move = Move::strafe;
    begin(33);
    REQUIRE(until_phase(0, Phase::telegraph));
    give(Status::stun);
    const Ticks stunned = now();
    CHECK(covered_in(secs(1)) == 0);
    CHECK(covered_in(secs(0.3)) > 0);
    REQUIRE(until_event(EventType::telegraph));
    CHECK(Range<Ticks>{secs(3), secs(3.3)}.holds(now() - stunned));
    CHECK(count(EventType::attack) == 0);
}

TEST_CASE_FIXTURE(AfflictedEnemy,
                  "an uninterruptible attack waits out a freeze, and then gives the rest of its telegraph") {
    arm(false);
    begin(33);
    REQUIRE(until_phase(0, Phase::telegraph));
    const Ticks began = now();
    give(Status::freeze);
    REQUIRE(until_event(EventType::attack));
    CHECK(now() - began == secs(2.5) - one_tick);
}

TEST_CASE_FIXTURE(Arena, "a charger frozen on the very tick that it sets off is solid while it waits") {
    enemy::defs::Attack chill = attack_of_kind(AttackKind::arc);
    chill.effect.inflicts = Status::freeze;
    chill.telegraph += one_tick;
    enemy::defs::Attack charge = attack_of_kind(AttackKind::charge);
    charge.interruptible = false;
    enemy::defs::Enemy chiller = fighter_with(chill);
    chiller.immune_to_hurt = true;
    place(chiller, at(20, 15), 0);
    place(fighter_with(charge), at(21.5, 15));
    hit(0, 1, first_seat, Status::charm);
    REQUIRE(until([&] { return enemy(1).statuses.has(Status::freeze); }));
    CHECK(enemy(1).at != at(21.5, 15));
    CHECK(enemy(1).phase == Phase::telegraph);
}

TEST_CASE_FIXTURE(AfflictedEnemy, "paralysis spoils half of the attempts to attack") {
    arm();
    content.rules.statuses.lasts[index_of(Status::paralysis)] = secs(300);
    begin(33);
    give(Status::paralysis);
    run(secs(300));
    CHECK(static_cast<double>(count(EventType::fumbled)) ==
          doctest::Approx(static_cast<double>(count(EventType::telegraph))).epsilon(0.2));
}

TEST_CASE_FIXTURE(AfflictedEnemy, "devil drops health to a quarter, and never below 1") {
    begin();
    give(Status::devil);
    CHECK(enemy().hp == 249);
    CHECK(enemy().statuses.empty());
    hit(0, 247, first_seat, Status::devil);
    CHECK(enemy().hp == 1);
}

TEST_CASE_FIXTURE(AfflictedEnemy, "an enemy takes no status that it is immune to") {
    kind.immune_to.add(Status::devil);
    begin();
    give(Status::devil);
    CHECK(enemy().hp == 999);
    CHECK(count(EventType::status) == 0);
}

TEST_CASE_FIXTURE(AfflictedEnemy, "the body is tinted by the newest status that is active") {
    begin();
    give(Status::slow);
    give(Status::sleep);
    CHECK(replicated().enemies[0].net.tint == Status::sleep);
    run(secs(2));
    CHECK(replicated().enemies[0].net.tint == Status::slow);
}

TEST_CASE_FIXTURE(AfflictedPlayer, "statuses work on players as on enemies") {
    Length walked = 0;
    std::int32_t hp = 90;
    Status status = Status::freeze;
    SUBCASE("freeze") {}
    SUBCASE("slow") {
        status = Status::slow, walked = 3000;
    }
    SUBCASE("poison") {
        status = Status::poison, walked = 5010, hp = 85;
    }
    SUBCASE("devil") {
        status = Status::devil, walked = 5010, hp = 22;
    }
    SUBCASE("but never charm") {
        status = Status::charm, walked = 5010;
    }
    suffer(status);
    CHECK_FALSE(player().statuses.has(Status::charm));
    walk_to(first_seat, at(1, 15));
    run(secs(1));
    CHECK(player().at.x == 18500 - walked);
    CHECK(player().hp == hp);
}

TEST_CASE_FIXTURE(AfflictedPlayer, "an attack's damage over time runs its own amount and time") {
    attack.effect.damage_over_time = {3, secs(5)};
    suffer({});
    run(secs(7));
    CHECK(player().hp == 75);
}

TEST_CASE_FIXTURE(AfflictedPlayer,
                  "an invulnerable player is hit, but loses no health and takes no status or knockdown") {
    attack.knockdown = secs(2);
    suffer(Status::burn, true);
    CHECK(player().hp == 100);
    CHECK(player().statuses.empty());
    CHECK(player().stance == world::Stance::standing);
}

TEST_CASE_FIXTURE(Arena, "a charmed enemy fights for the players for 8 s, and its old friends fight back") {
    enemy::defs::Enemy kind = brawler();
    kind.immune_to_hurt = true;
    place(kind, at(20, 15));
    place(kind, at(24, 15));
    join(at(16, 15), false);
    step();
    hit(0, 1, first_seat, Status::charm);
    run(secs(8) - one_tick);
    CHECK(enemy(0).target == enemy(1).id);
    CHECK(enemy(1).hp < 100);
    CHECK(enemy(0).hp < 99);
    CHECK(player().hp == 100);
    step();
    CHECK(enemy(0).statuses.empty());
}

TEST_CASE_FIXTURE(Arena,
                  "a charmed enemy with nobody to fight waits unhealed, is not struck, and then turns back") {
    place(brawler(), at(20, 15));
    join(at(18.5, 15));
    step();
    hit(0, 30, first_seat, Status::charm);
    press(first_seat, {.view_tick = sim::no_lag, .strike = true});
    run(secs(7.9));
    CHECK(enemy().hp == 70);
    CHECK(count(EventType::hit) == 0);
    CHECK(until_event(EventType::hit, secs(1)));
    CHECK(count(EventType::leash_reset) == 0);
}

TEST_CASE(
    "the first enemy touched is a melee target if one of the two is charmed, though the mover slid past") {
    for (const bool charmed : {true, false}) {
        Arena arena;
        enemy::defs::Enemy still = bystander();
        still.speed = {};
        arena.place(brawler(), at(20, 15));
        arena.place(still, at(18, 15.1));
        arena.join(at(14.5, 15));
        arena.step();
        arena.hit(1, 1, first_seat, charmed ? std::optional(Status::charm) : std::nullopt);
        REQUIRE(arena.until([&] { return arena.enemy().blocked_by == arena.enemy(1).id; }));
        CHECK(arena.enemy().at.y < 15000);
        CHECK(arena.enemy().target == (charmed ? arena.enemy(1).id : arena.player().id));
        REQUIRE(arena.until_event(EventType::hit));
        CHECK(arena.count(EventType::damaged) == (charmed ? 2 : 1));
    }
}

} // namespace skerry::test
