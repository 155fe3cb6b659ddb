#include "tests/content/overlay.hpp"
#include "tests/support/process.hpp"

#include <doctest/doctest.h>

namespace skerry::test {
namespace {

Files probe_attacking_with(const std::string& keys) {
    return probe_with(R"("attack": 5, "behaviors": [{"name": "a", "attack": "a"}, {"name": "b"}],
        "attacks": {"a": {)" +
                      keys + "}}");
}

enemy::defs::Attack attack_written_as(const std::string& keys) {
    return probe_in(probe_attacking_with(keys)).attacks.at(0);
}

} // namespace

TEST_CASE("a window is lengthened to hold its pattern, and any area that is held") {
    CHECK(attack_written_as(R"("kind": "lob", "active": 0.1,
        "pattern": {"count": 3, "interval": 0.2, "repeats": 2, "repeat_interval": 1})")
              .active == Ticks{43});
    CHECK(attack_written_as(R"("kind": "area", "place": "held", "lasts": 2)").active == Ticks{60});
    CHECK(attack_written_as(R"("kind": "area", "place": "held", "active": 1)").active == Ticks{30});
    CHECK(attack_written_as(R"("kind": "area", "lasts": 2, "active": 0.1)").active == Ticks{3});
}

TEST_CASE("a spawn may name any enemy, whatever the order of the files") {
    for (const std::string id : {"bulwark", "probe", "warden"}) {
        const content::Loaded loaded =
            load_with(probe_attacking_with(R"("kind": "spawn", "count": 3, "enemy": ")" + id + '"'));
        REQUIRE(loaded.content != nullptr);
        const enemy::defs::Brood brood =
            loaded.content->enemy(*loaded.content->find_enemy("probe")).attacks[0].brood;
        CHECK(loaded.content->enemy(brood.enemy).id == id);
        CHECK(brood.max_alive == 3);
    }
}

TEST_CASE("each mistake in an area, a pattern or a spawn is named") {
    for (const auto& [keys, message] : std::initializer_list<std::pair<std::string, std::string>>{
             {R"("kind": "spawn")", R"(error: attacks.a: a spawn needs "enemy")"},
             {R"("kind": "spawn", "enemy": "rushr")", "rusher"},
             {R"("kind": "spawn", "enemy": "rusher", "place": "held")",
              "error: attacks.a.place: only an area"},
             {R"("kind": "area", "place": "target", "delay": 0.1)",
              "error: attacks.a.delay: must be at least 0.4"},
             {R"("kind": "area", "place": "held", "delay": 1)", "warning: attacks.a.delay: has no effect"},
             {R"("kind": "area", "end_on_miss": true)", R"(has no effect unless "place" is "held")"},
             {R"("kind": "arc", "end_on_miss": true)", "warning: attacks.a.end_on_miss: has no effect"},
             {R"("kind": "heal", "push": 1)", "warning: attacks.a.push: has no effect"},
             {R"("push": -17)", "error: attacks.a.push"},
             {R"("kind": "area", "sweep": 90, "tracking": true)",
              "warning: attacks.a.tracking: has no effect"},
             {R"("kind": "lob", "pattern": {"count": 64, "repeats": 9, "spread": 9})", "may be at most 512"},
             {R"("kind": "lob", "pattern": {"count": 9, "interval": 10})", "would leave after 80 s"},
             {R"("kind": "lob", "pattern": {"count": 3})", "they hit as one"},
             {R"("kind": "lob", "count": 3)", R"(put it inside "pattern")"},
             {R"("kind": "projectile", "pattern": {"scatter": 3})", "has no effect on a projectile"},
             {R"("kind": "arc", "pattern": {"count": 3})", "warning: attacks.a.pattern: has no effect"},
             {R"("pattern": {"count": 3})", "warning: attacks.a.pattern: has no effect"},
         }) {
        const std::string problems = problems_with(probe_attacking_with(keys));
        CHECK_MESSAGE(contains(problems, message), keys, " gave: ", problems);
    }
}

} // namespace skerry::test
