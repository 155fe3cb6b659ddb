#include "server/balance/summary.hpp"
#include "tests/support/process.hpp"

#include <doctest/doctest.h>

#include <cmath>

namespace skerry::balance {
namespace {

/// The bundled data, and some enemies whose fights can be foretold.
const std::shared_ptr<const content::Content>& trial_content() {
    static const std::shared_ptr<const content::Content> loaded = [] {
        document::DataFiles files = content::read_data();
        const auto add = [&](const std::string& id, const std::string& keys) {
            files.bytes["enemies/" + id + ".json"] = R"({ "model": "rusher", "loaf": 0, )" + keys + "}";
        };
        add("post", R"("hp": 36, "speed": 0, "behaviors": [ { "name": "stand" } ],
                       "drops": [ { "kind": "haul", "amount": 7 } ])");
        add("hare", R"("hp": 12, "speed": 0, "fauna": true, "behaviors": [ { "name": "stand" } ])");
        const std::string swiper = R"("speed": 0, "attack": 10, "immune": ["hurt"],
            "behaviors": [ { "name": "far", "when": { "distance": { "min": 60 } }, "attack": "unused" },
                           { "name": "swipe", "attack": "swipe" }, { "name": "stand" } ],
            "attacks": { "unused": { "kind": "projectile", "range": [60, 70] },
                         "swipe": { "kind": "arc", "range": [0, 2.5], "reach": 2.5, "telegraph": 0.6,
                                    "active": 0.1, "recovery": 0.5, "interruptible": false } })";
        add("swiper", R"("hp": 60, )" + swiper);
        add("nest", R"("hp": 12, "speed": 0, "behaviors": [ { "name": "stand" } ],
                       "attacks": { "split": { "kind": "spawn", "enemy": "swiper", "telegraph": 0.4 } },
                       "triggers": { "hatch": { "on": "death", "attack": "split" } })");
        add("giant", R"("hp": 100000, )" + swiper);
        const content::Loaded result = content::load(files);
        for (const document::Problem& problem : result.problems) {
            CHECK_MESSAGE(problem.severity != document::Severity::error, problem.text());
        }
        return result.content;
    }();
    return loaded;
}

std::vector<FightResult> fights_on(const Result<Stage>& stage, const Conditions& conditions,
                                   std::uint32_t threads = 1) {
    REQUIRE(stage);
    return run(*make_trial(*stage, conditions), threads);
}

Summary duels_with(std::string_view pack, Conditions conditions) {
    conditions.technique = "none";
    conditions.fights = 6;
    return summarise(fights_on(pack_stage(*trial_content(), pack), conditions));
}

TEST_CASE("time to kill runs from first contact to the death, and the haul is what was dropped") {
    const Summary summary = duels_with("post", {});
    CHECK(summary.of(Measure::won).value == 1);
    // Three strikes take two intervals of 14 ticks, after a walk from the edge of its notice.
    CHECK(summary.of(Measure::time_to_kill).value > 28 / 30.0);
    CHECK(summary.of(Measure::time_to_kill).value < 2);
    CHECK(summary.of(Measure::damage_taken).high == 0);
    CHECK(summary.of(Measure::haul).value == 7);
}

TEST_CASE("players hunt down even fauna when that is the subject") {
    CHECK(duels_with("hare", {}).of(Measure::won).value == 1);
}

TEST_CASE("a larger party kills sooner, and a harder difficulty later") {
    const double alone = duels_with("swiper", {}).of(Measure::time_to_kill).value;
    CHECK(duels_with("swiper", {.party = 3}).of(Measure::time_to_kill).value < alone);
    CHECK(
        duels_with("swiper", {.difficulty = world::Difficulty::super_hard}).of(Measure::time_to_kill).value >
        alone);
}

TEST_CASE("players who hesitate close in that much later") {
    const double at_once = duels_with("post", {}).of(Measure::time_to_kill).value;
    CHECK(duels_with("post", {.hesitation = one_second}).of(Measure::time_to_kill).value ==
          doctest::Approx(at_once + 1));
}

TEST_CASE("an enemy that splits is not beaten until all that it leaves are dead") {
    const FightResult fight =
        fights_on(pack_stage(*trial_content(), "nest"), {.technique = "none", .fights = 1}).front();
    CHECK(fight.outcome == Outcome::won);
    CHECK(fight.attacks.at({"nest", "split"}).fired == 1);
    CHECK(fight.attacks.contains({"swiper", "swipe"}));
    CHECK(fight.length > one_second * 2);
}

TEST_CASE("a player avoids a telegraph only by dodging, and only if it outlasts their reaction time") {
    const auto damage = [](const Conditions& conditions) {
        return duels_with("swiper", conditions).of(Measure::damage_taken).value;
    };
    CHECK(damage({.overlooks_one_in = 0}) == 0);
    CHECK(damage({.dodges = false}) >= 10);
    CHECK(damage({.reaction = one_second, .overlooks_one_in = 0}) == damage({.dodges = false}));
    CHECK(damage({.overlooks_one_in = 1}) == damage({.dodges = false}));
}

TEST_CASE("a fight is lost when the party is down, and times out at the limit") {
    const Summary lost = duels_with("giant", {.dodges = false});
    CHECK(lost.outcomes[index_of(Outcome::lost)] == lost.fights);
    CHECK(lost.of(Measure::downs).value == 1);
    CHECK(lost.of(Measure::damage_taken).value == 100);
    const Summary undecided = duels_with("giant", {.limit = one_second * 2});
    CHECK(undecided.outcomes[index_of(Outcome::timed_out)] == undecided.fights);
    CHECK(std::isinf(undecided.of(Measure::time_to_kill).low));
}

TEST_CASE("an attack that never fires is listed beside those that do") {
    const Summary summary = duels_with("swiper", {});
    REQUIRE(summary.attacks.size() == 2);
    CHECK(summary.attacks[0].name.attack == "swipe");
    CHECK(summary.attacks[0].fired_in.value == 1);
    CHECK(summary.attacks[1].name.attack == "unused");
    CHECK(summary.attacks[1].fired.value == 0);
}

TEST_CASE("results depend on the seed, and not on the number of threads or of fights") {
    const Result<Stage> wave = wave_stage(*trial_content(), trial_content()->lands.front().id);
    const std::vector<FightResult> alone = fights_on(wave, {.party = 2, .fights = 4});
    CHECK(std::ranges::count(alone, Outcome::won, &FightResult::outcome) == 4);
    CHECK((fights_on(wave, {.party = 2, .fights = 4}, 3) == alone));
    CHECK((fights_on(wave, {.party = 2, .fights = 1}).front() == alone.front()));
    CHECK((fights_on(wave, {.party = 2, .seed = 1, .fights = 1}).front() != alone.front()));
}

TEST_CASE("a party clears a whole land, and banks its harvest") {
    const FightResult docking =
        fights_on(land_stage(trial_content(), trial_content()->lands.front().id), {.party = 3, .fights = 1})
            .front();
    CHECK(docking.outcome == Outcome::won);
    CHECK(docking.haul > 0);
    CHECK_FALSE(docking.attacks.empty());
}

TEST_CASE("the first of a pack leads the rest unless it has a count") {
    const auto members = [](std::string_view pack) {
        return pack_stage(*trial_content(), pack)->content->lands.front().placements;
    };
    CHECK(members("swiper+post:2").size() == 3);
    CHECK(members("swiper+post:2").back().leader == 0);
    CHECK_FALSE(members("swiper:1+post").back().leader);
}

TEST_CASE("a pack that is misspelt or too large is refused with the cause") {
    const auto cause = [](std::string_view pack) {
        return pack_stage(*trial_content(), pack).error().message;
    };
    CHECK(test::contains(cause("swipr"), "did you mean \"swiper\""));
    CHECK(test::contains(cause("post+"), "there is no enemy \"\""));
    CHECK(test::contains(cause("post:0"), "count"));
    CHECK(test::contains(cause("post:-1"), "count"));
    CHECK(test::contains(cause("post:200+post:57"), "at most 256"));
}

} // namespace
} // namespace skerry::balance
