#include "tests/e2e/bot_party.hpp"
#include "tests/harness/small_campaign.hpp"

namespace skerry::test {

TEST_CASE("a bot party plays three small dockings on a real server through a crash, and the save adds up") {
    const TempDir data;
    write_small_campaign(data.path());
    const host::WorldProgress save =
        BotParty({"--data", data.path(), "--seed", "1"}, 2).play_three_dockings(60);
    // Each docking has two nodes of 3, and the crash neither loses one nor gives it twice.
    std::size_t in_fourth_docking = 0;
    for (const auto& [land, nodes] : save.harvested) {
        in_fourth_docking += nodes.size();
    }
    CHECK(save.cycle == 3);
    CHECK(save.bank + save.spent == 3 * (6 + in_fourth_docking));
    CHECK(save.campaign.owned == std::vector<std::string>{"oar", "well"});
    CHECK(std::ranges::count_if(save.players, [](const auto& one) { return !one.second.loadout.empty(); }) ==
          2);
}

} // namespace skerry::test
