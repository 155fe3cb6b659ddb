#include "server/balance/campaign.hpp"

#include "server/balance/chapter.hpp"
#include "server/balance/summary.hpp"
#include "tests/support/process.hpp"

#include <doctest/doctest.h>

namespace skerry::balance {
namespace {

/// A campaign of two chapters that takes a minute: one small field, and a lair for each of two feeble bosses.
std::shared_ptr<const content::Content> pocket_campaign() {
    document::DataFiles files = content::read_data();
    std::erase_if(files.bytes, [](const auto& file) {
        return file.first.starts_with("lands/") || file.first.starts_with("purchases/");
    });
    files.bytes["docking.json"] = R"({ "node_yield": { "shore": 10, "mid": 10, "deep": 10 } })";
    files.bytes["campaign.json"] = R"({ "again": { "hp": 0.5 }, "clock": { "countdown": 1 }, "chapters": [
        { "boss": "first", "prosperity": 2, "raids": 1 }, { "boss": "last", "prosperity": 3, "raids": 1 } ] })";
    const auto land = [&](const std::string& id, const std::string& keys) {
        files.bytes["lands/" + id + ".json"] =
            R"({ "dock": 1, "map": ["........", "..1...3.", "........"], )" + keys + " }";
    };
    land("field", R"("order": 1)");
    int chapter = 0;
    for (const std::string boss : {"first", "last"}) {
        files.bytes["enemies/" + boss + ".json"] =
            R"({ "model": "rusher", "tier": "boss", "hp": 48, "attack": 1,
            "speed": 2, "drops": [ { "kind": "haul", "amount": 8 } ], "attacks": { "nip": { "kind": "arc" } },
            "behaviors": [ { "name": "nip", "attack": "nip" }, { "name": "go", "move": "chase" } ] })";
        land(boss + "_lair", R"("order": 2, "chapters": )" + std::to_string(++chapter) +
                                 R"(, "placements": [ { "id": ")" + boss + R"(", "at": [7, 0.5] } ])");
    }
    const auto purchase = [&](const std::string& id, const std::string& keys) {
        files.bytes["purchases/" + id + ".json"] =
            R"({ "building": "forge", "description": "A test.", )" + keys + " }";
    };
    purchase("club", R"("cost": 5, "weapon": { "damage": 48 })");
    purchase("boots", R"("cost": 10, "bonus": { "hp": 1 })");
    purchase("crown", R"("cost": 1, "chapter": 2, "bonus": { "hp": 1 })");
    const content::Loaded loaded = content::load(files);
    REQUIRE_MESSAGE(loaded.content != nullptr, document::text_of(loaded.problems));
    return loaded.content;
}

TEST_CASE("bots buy, vote and beat each boss, and the last one opens a harder campaign") {
    const CampaignResult result = *play_campaign(pocket_campaign(), {.party = 2});
    std::vector<std::string> won;
    std::vector<std::string> bought;
    for (const DockingRecord& docking : result.dockings) {
        bought.insert(bought.end(), docking.bought.begin(), docking.bought.end());
        if (docking.ended_chapter) {
            won.push_back(docking.land);
        }
    }
    CHECK(result.finished);
    CHECK(won == std::vector<std::string>{"first_lair", "last_lair"});
    CHECK(bought == std::vector<std::string>{"club", "boots", "crown"});
    CHECK(result.next_enemy_hp.permille == 1500);
}

TEST_CASE("a chapter's stage owns the cheapest things, and at its boss enough to have drawn it") {
    const auto content = pocket_campaign();
    CHECK(in_chapter(*land_stage(content, "field"), 0)->setup.progress.owned ==
          std::vector<std::string>{"club"});
    CHECK(boss_stage(*content, "last")->setup.progress.owned ==
          std::vector<std::string>{"club", "boots", "crown"});
    CHECK(lands_of_chapter(content, 1) == std::vector<std::string>{"field"});
    CHECK(test::contains(in_chapter(*land_stage(content, "field"), 2).error().message,
                         "there is no chapter 3"));
    CHECK(test::contains(boss_stage(*content, "frist").error().message, "did you mean \"first\""));
}

TEST_CASE("a party fights a boss with the gear of its chapter") {
    const Trial trial =
        *make_trial(*boss_stage(*pocket_campaign(), "first"), {.technique = "none", .fights = 1});
    const FightResult fight = run(trial).front();
    CHECK(fight.outcome == Outcome::won);
    CHECK(fight.hits == 1);
}

TEST_CASE("a runner brings home one deep node and nothing else") {
    const FightResult fight =
        run(*make_trial(*dash_stage(pocket_campaign(), "field"), {.fights = 1})).front();
    CHECK(fight.outcome == Outcome::won);
    CHECK(fight.haul == 10);
}

} // namespace
} // namespace skerry::balance
