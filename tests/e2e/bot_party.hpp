#pragma once

#include "server/host/storage/save_file.hpp"
#include "tests/e2e/client_group.hpp"

#include <doctest/doctest.h>

#include <csignal>
#include <list>
#include <thread>

namespace skerry::test {

/// Real bots against the real server, each with a profile of its own.
class BotParty {
public:
    BotParty(const std::vector<std::string>& server_options, std::size_t size) : server_(server_options) {
        for (std::size_t i = 0; i < size; ++i) {
            const std::string name = "Bot " + std::to_string(i + 1);
            bots_.emplace_back(std::vector<std::string>{program("skerry-bot"), server_.invite(), "--decide",
                                                        "--name", name, "--profile", profiles_ / name});
        }
    }

    /// Plays three dockings, killing the server during the second, and returns the save once it is checked.
    host::WorldProgress play_three_dockings(int seconds_for_each) {
        const auto saved_until = [&](const std::function<bool(const host::WorldProgress&)>& condition) {
            const auto holds = [&] {
                std::this_thread::sleep_for(100ms);
                return condition(saved());
            };
            REQUIRE_MESSAGE(eventually(holds, 2 * seconds_for_each), server_.log());
        };
        saved_until(
            [](const host::WorldProgress& save) { return save.cycle >= 1 && !save.harvested.empty(); });
        server_.process().signal(SIGKILL);
        server_.process().wait();
        const host::WorldProgress at_crash = saved();
        server_.restart();
        CHECK(server_.logs("hosting " + at_crash.campaign.docked));
        CHECK(server_.logs("cycle " + std::to_string(at_crash.cycle) + ", bank " +
                           std::to_string(at_crash.bank)));

        saved_until([](const host::WorldProgress& save) { return save.cycle >= 3; });
        for (Process& bot : bots_) {
            CHECK(bot.running());
            bot.signal(SIGINT);
        }
        for (Process& bot : bots_) {
            bot.wait();
        }
        const link::View seen = seen_by_a_newcomer();
        CHECK(server_.stop() == 0);
        host::WorldProgress save = saved();
        check_against(save, seen);
        CHECK(save.bank + save.spent > at_crash.bank + at_crash.spent);
        return save;
    }

private:
    host::WorldProgress saved() const {
        const auto save = host::read_save(server_.state_dir() / "save.db");
        REQUIRE(save);
        return save->progress();
    }

    link::View seen_by_a_newcomer() {
        ClientGroup clients;
        const Client& client = clients.join(server_.invite());
        REQUIRE(clients.play_until([&] { return client.playing() && client.view().board.summary; }));
        REQUIRE(clients.play_for(client, Ticks{10}));
        return client.view();
    }

    void check_against(const host::WorldProgress& save, const link::View& seen) const {
        CHECK(save.bank == seen.docking.bank);
        CHECK(save.campaign.docked == seen.catalogue->land_id);
        CHECK(save.summary == seen.board.summary);
        CHECK(save.summary->rows.size() == bots_.size());

        REQUIRE(!save.campaign.owned.empty());
        REQUIRE(save.campaign.owned.size() == seen.board.owned.size());
        std::int64_t prices = 0;
        for (const world::PurchaseId id : seen.board.owned) {
            CHECK(std::ranges::count(save.campaign.owned, seen.catalogue->purchases[id].id) == 1);
            prices += seen.catalogue->purchases[id].cost;
        }
        CHECK(save.spent == prices);

        // The bots have left, so all of the bank is kept for them.
        std::int64_t shares = 0;
        for (const auto& [identity, record] : save.players) {
            shares += record.share;
        }
        CHECK(shares == save.bank);
        CHECK(seen.board.entry(*seen.seat)->spendable == 0);
    }

    TempDir profiles_;
    Server server_;
    std::list<Process> bots_;
};

} // namespace skerry::test
