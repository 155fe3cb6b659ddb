#include "tests/sim/written.hpp"

namespace skerry::test {
namespace {

TEST_CASE_FIXTURE(Written, "a health trigger fires again after each recovery, as often as its times") {
    std::string times;
    std::size_t expected = 1;
    SUBCASE("by default") {}
    SUBCASE("when it asks for three") {
        times = R"("times": 3, )";
        expected = 3;
    }
    begin(R"("triggers": { "wind": { )" + times + R"("on": "health", "below": 0.9, "heal": 1 } })");
    for (int blows = 0; blows < 5; ++blows) {
        hit(0, 15);
    }
    CHECK(count(EventType::triggered) == expected);
}

TEST_CASE_FIXTURE(Written, "a health trigger waits while health stays at or below its bound") {
    begin(R"("overlays": { "mending": { "regeneration": 0.1 } },
             "triggers": { "low": { "on": "health", "below": 0.5, "times": 9, "apply": "mending" } })");
    hit(0, 70);
    run(secs(2.5));
    CHECK(enemy().hp == 50);
    CHECK(count(EventType::triggered) == 1);
    run(secs(1));
    hit(0, 20);
    CHECK(count(EventType::triggered) == 2);
}

TEST_CASE_FIXTURE(Written, "an overlay's start fires once each time that it goes on, and not on a renewal") {
    begin(
        R"("overlays": { "angry": { "lasts": 1, "triggers": { "gasp": { "on": "overlay_start", "heal": 0.01 } } } },
             "triggers": { "anger": { "on": "hit", "apply": "angry" } })");
    hit(0, 10);
    run(secs(0.5));
    hit(0, 10);
    run(secs(2));
    CHECK(enemy().hp == 81);
    hit(0, 10);
    step();
    CHECK(enemy().hp == 72);
}

TEST_CASE_FIXTURE(Written, "overlays whose starts put each other on are a load error") {
    SUBCASE("of its own") {
        write("probe", R"("overlays": { "a": { "attack_mult": 2 }, "b": { "attack_mult": 3 } }, "triggers": {
                          "ab": { "on": "overlay_start", "of": "a", "remove": "a", "apply": "b" },
                          "ba": { "on": "overlay_start", "of": "b", "remove": "b", "apply": "a" } })");
        CHECK(says(problems(), R"(in a cycle: a -> trigger "ab" -> b -> trigger "ba" -> a)"));
    }
    SUBCASE("shared") {
        write("probe", R"("hp": 5)");
        share("a", R"("triggers": { "ab": { "on": "overlay_start", "apply": "b" } })");
        share("b", R"("triggers": { "ba": { "on": "overlay_start", "apply": "a" } })");
        CHECK(says(problems(), R"(in a cycle: a -> trigger "a.ab" -> b -> trigger "b.ba" -> a)"));
    }
}

} // namespace
} // namespace skerry::test
