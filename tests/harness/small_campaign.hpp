#pragma once

#include "tests/support/files.hpp"

namespace skerry::test {

/// Writes a data folder for a campaign whose dockings take seconds, whatever the bundled data is tuned to.
///
/// Every bundled land becomes a bare islet with two nodes of 3 each. An oar, which is equipped, costs 5, and
/// a well, which works for everyone, costs 7. The first chapter's boss is a post on the land `lair`, which
/// one blow fells for a reward of 20. That land is offered once the boss's `raids` have been made.
inline void write_small_campaign(const std::filesystem::path& data, int raids = 50) {
    const std::string islet = R"("map": ["....", ".1..", "....", "....", ".1.."], "dock": 2)";
    for (const auto& land : std::filesystem::directory_iterator(source_dir() / "data/lands")) {
        write_file(data / "lands" / (land.path().stem().string() + ".json"), "{" + islet + "}");
    }
    write_file(data / "lands/lair.json",
               R"({ "order": 10000, "placements": [{ "id": "post", "at": [3.5, 1.5] }], )" + islet + "}");
    write_file(data / "enemies/post.json", R"({ "name": "Post", "model": "box", "tier": "boss", "hp": 1,
        "speed": 0, "unanswered_floor": 0, "drops": [{ "kind": "haul", "amount": 20 }] })");
    write_file(data / "home.json",
               R"({ "map": ["...", "...", "...", "...", "..."], "start": [1.5, 2.5], "dock": 2 })");
    write_file(data / "docking.json", R"({ "node_hits": 1, "node_yield": { "shore": 3 } })");
    write_file(data / "campaign.json", R"({ "chapters": [{ "boss": "post", "raids": )" +
                                           std::to_string(raids) +
                                           R"( }, { "boss": "post", "raids": 50 }],
        "prosperity": { "guards": 0, "elites": 0, "affixes": 0, "yield": 0 }, "clock": { "countdown": 0.5 } })");
    write_file(data / "buildings/shed.json", R"({ "offset": [0, 0], "stages": ["box"] })");
    write_file(data / "purchases/oar.json", R"({ "name": "Oar", "description": "Reaches far.",
        "building": "shed", "cost": 5, "weapon": { "reach": 2.5 } })");
    write_file(data / "purchases/well.json", R"({ "name": "Well", "description": "Is good for you.",
        "building": "shed", "cost": 7, "bonus": { "hp": 5 } })");
}

} // namespace skerry::test
