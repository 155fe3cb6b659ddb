#include "tests/sim/arena.hpp"

#include <doctest/doctest.h>

namespace skerry::test {
namespace {

enemy::defs::Enemy heavy_thrower() {
    enemy::defs::Attack heavy = attack_of_kind(AttackKind::lob);
    heavy.interruptible = false;
    heavy.cooldown = {};
    heavy.telegraph = secs(1);
    return fighter_with(heavy);
}

} // namespace

TEST_CASE_FIXTURE(Arena,
                  "a second uninterruptible telegraph waits for the first, and its enemy repositions") {
    place(heavy_thrower(), at(24, 15));
    place(heavy_thrower(), at(16, 15));
    join(at(20, 15));
    REQUIRE(until_phase(0, Phase::telegraph));
    run(secs(0.9), [&] {
        REQUIRE(enemy(1).held_back);
        REQUIRE(enemy(1).phase == Phase::approach);
    });
    CHECK(length(enemy(1).at - at(16, 15)) > 2000);
    CHECK(inspect(1).behaviors[0].why ==
          "lob must wait: the target already faces an uninterruptible telegraph");
    REQUIRE(until_phase(0, Phase::active));
    step();
    CHECK(enemy(1).phase == Phase::telegraph);
}

TEST_CASE_FIXTURE(Arena, "the slot goes to whoever attacked longest ago, so all take turns") {
    for (const Vec2 where : {at(24, 15), at(16, 15), at(20, 19), at(20, 11)}) {
        place(heavy_thrower(), where);
    }
    join(at(20, 15));
    run(secs(20));
    const std::vector<TimedEvent> starts = events(EventType::telegraph);
    REQUIRE(starts.size() > 16);
    for (std::uint32_t i = 0; i < starts.size(); ++i) {
        CHECK(starts[i].source == enemy(i % 4).id);
    }
}

TEST_CASE_FIXTURE(Arena, "an enemy with no fallback does not de-aggro for being held back") {
    enemy::defs::Enemy kind = heavy_thrower();
    kind.behaviors.pop_back();
    place(kind, at(24, 15));
    place(kind, at(16, 15));
    join(at(20, 15));
    run(secs(10));
    CHECK(count(EventType::leash_reset) == 0);
    CHECK(count(EventType::telegraph) >= 9);
}

TEST_CASE_FIXTURE(Arena, "each player has a slot of their own, and an interruptible attack needs none") {
    place(heavy_thrower(), at(12, 15));
    place(heavy_thrower(), at(32, 15));
    place(fighter_with(attack_of_kind(AttackKind::lob)), at(8, 15), 0);
    join(at(10, 15));
    join(at(30, 15));
    REQUIRE(until_event(EventType::telegraph));
    CHECK(count(EventType::telegraph) == 3);
}

TEST_CASE_FIXTURE(Arena, "a slot is free again as soon as its holder dies") {
    place(heavy_thrower(), at(24, 15));
    place(heavy_thrower(), at(16, 15));
    join(at(20, 15));
    run(secs(0.3));
    hit(0, 100);
    step();
    CHECK(enemy(1).phase == Phase::telegraph);
}

} // namespace skerry::test
