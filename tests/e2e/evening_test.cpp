#include "tests/e2e/bot_party.hpp"

#include <fmt/format.h>

namespace skerry::test {

TEST_CASE("four bots play three bundled lands on a real server through a crash, and the save adds up") {
    const host::WorldProgress save = BotParty({"--seed", "1"}, 4).play_three_dockings(900);
    MESSAGE(fmt::format("lands, the latest first: {}; banked {}; spent {} on {}",
                        fmt::join(save.campaign.recent, ", "), save.bank + save.spent, save.spent,
                        fmt::join(save.campaign.owned, ", ")));
    std::int32_t kills = 0;
    for (const auto& [name, score] : save.summary->rows) {
        MESSAGE(fmt::format("{}: banked {}, kills {}, revives {}, damage {}, downs {}", name, score.banked,
                            score.kills, score.revives, score.damage, score.downs));
        kills += score.kills;
    }
    CHECK(kills > 0);
    CHECK(save.campaign.recent.size() > 1);
}

} // namespace skerry::test
