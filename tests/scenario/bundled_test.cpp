#include "server/document/files.hpp"
#include "tests/scenario/running.hpp"
#include "tests/support/process.hpp"

#include <set>

using namespace skerry;

namespace {

std::vector<std::pair<std::string, std::string>> bundled_scenarios() {
    const std::filesystem::path dir = test::source_dir() / "data" / "scenarios";
    const auto names = document::entries_of(dir);
    std::vector<std::pair<std::string, std::string>> files;
    for (const std::string& name : *names) {
        files.emplace_back(name, test::read_file(dir / name));
    }
    return files;
}

} // namespace

TEST_CASE("every bundled scenario expects something, and all of it holds") {
    for (const auto& [name, text] : bundled_scenarios()) {
        const scenario::Scenario fight = test::valid_scenario(text, name);
        CHECK_MESSAGE(!fight.expectations.empty(), std::string(name));
        CHECK_EQ(test::failures_of(fight), "");
    }
}

// The stage `seeds` of scripts/test-long tries all of the first 50.
TEST_CASE("every bundled scenario holds with other seeds than its own") {
    for (const auto& [name, text] : bundled_scenarios()) {
        scenario::Scenario fight = test::valid_scenario(text, name);
        for (const std::uint64_t seed : {17U, 33U, 50U}) {
            CAPTURE(seed);
            fight.setup.seed = seed;
            CHECK_EQ(test::failures_of(fight), "");
        }
    }
}

TEST_CASE("every bundled enemy is in a bundled scenario") {
    std::set<std::string> staged;
    for (const auto& [name, text] : bundled_scenarios()) {
        const scenario::Scenario fight = test::valid_scenario(text, name);
        for (const content::Placement& placement : fight.content->find_land(fight.setup.land)->placements) {
            staged.insert(fight.content->enemy(placement.enemy).id);
        }
    }
    const content::Loaded data = content::load(content::read_data());
    for (const enemy::defs::Enemy& enemy : data.content->enemies) {
        CHECK_MESSAGE(staged.contains(enemy.id), enemy.id);
    }
}

TEST_CASE("a bundled scenario fails when its enemy is made to break the rule") {
    struct Sabotage {
        std::string scenario;
        std::string enemy;
        std::string from;
        std::string to;
        std::string failure;
    };
    const std::vector<Sabotage> sabotages{
        {"quadruped", "quadruped", R"("spiral": 50)", R"("spiral": 0)", "it never walks straight"},
        {"quadruped", "quadruped", R"("target_left": "wlk_l")", R"("target_left": "wlk_r")",
         "target on its left"},
        {"roller", "roller", R"("overshoot": 3)", R"("overshoot": 0)", "and 3 beyond"},
        {"roller", "roller", R"("knockdown": true)", R"("knockdown": 0.5)", "down for all of its recovery"},
        {"bulwark", "bulwark", R"("interruptible": false)", R"("interruptible": true)",
         "a hit does not stop it"},
        {"warden", "warden", R"("vision_cone": 180)", R"("vision_cone": 360)", "a player behind it"}};
    for (const Sabotage& sabotage : sabotages) {
        document::DataFiles data = content::read_data();
        std::string& file = data.bytes.at("enemies/" + sabotage.enemy + ".json");
        file.replace(file.find(sabotage.from), sabotage.from.size(), sabotage.to);
        const auto loaded =
            scenario::load_file(test::source_dir() / "data/scenarios" / (sabotage.scenario + ".json"), data);
        REQUIRE(loaded.scenario);
        CHECK_MESSAGE(test::contains(test::failures_of(*loaded.scenario), sabotage.failure), sabotage.to);
    }
}
