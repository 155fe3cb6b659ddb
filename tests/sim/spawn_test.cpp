#include "server/sim/world.hpp"
#include "tests/sim/duel.hpp"

namespace skerry::test {
namespace {

/// Makes two watchers every second, up to three.
struct Summoning : DuelOf<AttackKind::spawn> {
    Summoning() {
        enemy::defs::Enemy minion = watcher();
        minion.drops = {{.kind = world::DropKind::haul}};
        minion.leash_radius = 3000;
        attack.effect.place = enemy::defs::Anchor::self;
        attack.cooldown = secs(1);
        attack.brood = {.enemy = define(minion), .max_alive = 3};
        attack.pattern = {
            .count = 2, .spread = enemy::defs::Turn::from_degrees(360), .distance = std::pair(1000, 1000)};
    }

    std::size_t living() { return world().enemies.living; }
};

TEST_CASE_FIXTURE(Summoning,
                  "a spawn marks its places harmlessly, and makes minions there as its window opens") {
    begin();
    const std::vector<replica::Telegraph> marks = replicated().telegraphs;
    REQUIRE(marks.size() == 2);
    run(secs(0.5) - one_tick);
    CHECK(living() == 1);
    step();
    REQUIRE(living() == 3);
    for (std::uint32_t i = 0; i < 2; ++i) {
        CHECK(marks[i].harmless);
        CHECK(enemy(i + 1).at == marks[i].shape.origin);
        CHECK(inspect(i + 1).target == player().id);
    }
}

TEST_CASE_FIXTURE(Summoning, "a maker keeps to its cap, says so, and replaces those that die") {
    begin();
    run(secs(4), [&] { REQUIRE(living() <= 4); });
    CHECK(count(EventType::telegraph) == 2);
    CHECK(inspect().behaviors[0].why == "spawn has 3 alive of max 3");
    hit(1, 1000);
    run(secs(2));
    CHECK(living() == 4);
    CHECK(count(EventType::telegraph) == 3);
}

TEST_CASE_FIXTURE(Summoning,
                  "minions appear only on clear ground, and never past a wall, in water or at home") {
    lay(Tile::wall, {21, 10, 22, 20});
    lay(Tile::home, {17, 16, 21, 20});
    lay(Tile::water, {17, 12, 21, 14});
    attack.pattern.count = 8;
    attack.brood.max_alive = 8;
    begin(18);
    REQUIRE(until_event(EventType::attack));
    REQUIRE(living() > 4);
    for (const sim::EnemyReport& one : seen().enemies) {
        CHECK(one.at.x < 21000);
        CHECK(land().map.fits(one.at, 400, world::blocks_walker));
        CHECK_FALSE(world::overlap(one.at, player().at, 800));
        CHECK(std::ranges::count_if(seen().enemies, [&](const sim::EnemyReport& other) {
                  return world::overlap(one.at, other.at, 800);
              }) == 1);
    }
}

TEST_CASE_FIXTURE(Summoning,
                  "minions take their maker's post and leash, and go without a death when it resets") {
    attack.brood.drops = true;
    begin();
    run(secs(3));
    CHECK(inspect(1).post == at(20, 15));
    CHECK(inspect(1).leash_radius == kind.leash_radius);
    CHECK(count(EventType::leash_reset) == 0);
    walk_to(first_seat, at(1, 15));
    REQUIRE(until_event(EventType::leash_reset));
    CHECK(living() == 1);
    run(secs(2));
    CHECK(seen().enemies.size() == 1);
    CHECK(count(EventType::died) == 0);
    CHECK(replicated().drops.empty());
}

TEST_CASE("a minion drops nothing unless its maker's attack says so") {
    for (const bool drops : {false, true}) {
        Summoning duel;
        duel.attack.brood.drops = drops;
        duel.begin();
        REQUIRE(duel.until_event(EventType::attack));
        duel.hit(1, 1000);
        duel.step();
        CHECK(duel.replicated().drops.size() == (drops ? 1 : 0));
    }
}

TEST_CASE("a minion that drops nothing makes minions that drop nothing") {
    for (const bool drops : {false, true}) {
        Summoning duel;
        duel.attack.cooldown = secs(60);
        duel.attack.pattern.count = 1;
        duel.attack.range.max = 30000;
        duel.attack.brood.drops = true;
        const world::Archetype middle = duel.define(fighter_with(duel.attack));
        duel.attack.brood = {.enemy = middle, .max_alive = 1, .drops = drops};
        duel.begin();
        duel.run(secs(3));
        REQUIRE(duel.living() == 3);
        duel.hit(2, 1000);
        duel.step();
        CHECK(duel.replicated().drops.size() == (drops ? 1 : 0));
    }
}

TEST_CASE("a minion whose time runs out drops nothing, nor do those that die with it") {
    for (const bool through_maker : {false, true}) {
        Summoning duel;
        duel.attack.cooldown = secs(60);
        duel.attack.pattern.count = 1;
        duel.attack.range.max = 30000;
        duel.attack.brood.drops = true;
        if (through_maker) {
            duel.attack.brood.dies_with_maker = true;
            duel.attack.brood.enemy = duel.define(fighter_with(duel.attack));
        }
        duel.attack.brood.lasts = secs(3);
        duel.begin();
        duel.run(secs(5), [&] { REQUIRE(duel.replicated().drops.empty()); });
        CHECK(duel.count(EventType::died) == (through_maker ? 2 : 1));
    }
}

TEST_CASE_FIXTURE(Summoning, "a charmed maker's minion that is immune to charm stays wild") {
    enemy::defs::Enemy stubborn = watcher();
    stubborn.immune_to.add(Status::charm);
    attack.brood = {.enemy = define(stubborn), .max_alive = 2};
    place(fighter_with(attack), at(20, 15));
    place(bystander(), at(24, 15));
    join(at(20, 19));
    hit(0, 1, first_seat, Status::charm);
    REQUIRE(until_event(EventType::attack));
    run(secs(1), [&] { REQUIRE_FALSE(enemy(2).statuses.has(Status::charm)); });
    CHECK(enemy(0).statuses.has(Status::charm));
    CHECK(inspect(2).target != enemy(1).id);
}

TEST_CASE("minions outlive their maker unless they are bound to it") {
    for (const bool bound : {false, true}) {
        Summoning duel;
        duel.attack.brood.dies_with_maker = bound;
        duel.begin();
        REQUIRE(duel.until_event(EventType::attack));
        duel.hit(0, 1000);
        duel.run(secs(3));
        CHECK(duel.living() == (bound ? 0 : 2));
    }
}

TEST_CASE_FIXTURE(Summoning, "a minion dies when its time is up") {
    attack.cooldown = secs(60);
    attack.brood.lasts = secs(1);
    begin();
    REQUIRE(until_event(EventType::attack));
    const Ticks born = now();
    REQUIRE(until_event(EventType::died));
    CHECK(now() - born == secs(1));
}

TEST_CASE_FIXTURE(Summoning, "a charmed maker's minions are on its side for as long as it is") {
    attack.brood.max_alive = 2;
    place(fighter_with(attack), at(20, 15));
    place(bystander(), at(24, 15));
    join(at(20, 19));
    hit(0, 1, first_seat, Status::charm);
    REQUIRE(until_event(EventType::attack));
    run(secs(1));
    CHECK(inspect(2).target == enemy(1).id);
    run(secs(8),
        [&] { REQUIRE(enemy(2).statuses.has(Status::charm) == enemy(0).statuses.has(Status::charm)); });
    CHECK_FALSE(enemy(2).statuses.has(Status::charm));
}

TEST_CASE("an enemy that spawns itself stops at four generations, and at the size of a family") {
    for (const auto& [each, in_all] : {std::pair(1, 5), std::pair(8, 129)}) {
        Summoning duel;
        duel.attack.brood = {.enemy = world::Archetype{1}, .max_alive = each};
        duel.attack.pattern.count = each;
        duel.attack.range.max = 30000;
        duel.begin();
        duel.run(secs(4));
        CHECK(duel.living() == in_all);
    }
}

} // namespace
} // namespace skerry::test
