#include "client/link/capture/playback.hpp"
#include "client/link/capture/recording.hpp"
#include "tests/e2e/client_group.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <map>

namespace skerry::test {
namespace {

/// All of a view that is neither interpolated nor predicted.
struct TickState {
    explicit TickState(const link::View& view) : docking(view.docking), props(view.prop_hits_left) {
        for (const link::Enemy& enemy : view.enemies) {
            enemies.push_back(enemy.net);
        }
        for (const replica::Telegraph& telegraph : view.telegraphs) {
            telegraphs.emplace_back(telegraph.id, telegraph.hits);
        }
    }
    bool operator==(const TickState&) const = default;

    replica::Docking docking;
    std::vector<std::uint8_t> props;
    std::vector<replica::EnemyNet> enemies;
    std::vector<std::pair<std::uint32_t, Ticks>> telegraphs;
};

/// What a view showed on each tick, and its events in order.
struct ViewLog {
    void note(const link::View& view) {
        if (view.status == link::Status::playing) {
            states.emplace(view.whole_tick(), TickState(view));
            events.insert(events.end(), view.events.begin(), view.events.end());
        }
    }

    std::map<Ticks, TickState> states;
    std::vector<world::Event> events;
};

ViewLog log_of(link::Playback& playback) {
    ViewLog log;
    for (log.note(playback.view()); !playback.at_end(); log.note(playback.view())) {
        playback.step_forward();
    }
    return log;
}

int ticks_that_agree(const ViewLog& live, const ViewLog& replayed) {
    int agreed = 0;
    for (const auto& [tick, state] : live.states) {
        if (const auto found = replayed.states.find(tick); found != replayed.states.end()) {
            REQUIRE_MESSAGE((found->second == state), "tick ", tick.count);
            ++agreed;
        }
    }
    return agreed;
}

TEST_CASE("the client's capture and the server's both replay what the live client saw, through a reconnect") {
    const TempDir dir;
    Arena arena(pens(1));
    Relay relay(arena.invite());
    const auto recording = *link::Recording::start(dir / "own.skcap");
    ClientGroup clients;
    Client& client = clients.join(request_for(relay.invite()), {}, recording.get());
    ViewLog live;
    const auto watch_for = [&](std::size_t ticks) {
        return clients.play_until([&] {
            live.note(client.view());
            return live.states.size() >= ticks;
        });
    };
    REQUIRE(watch_for(60));
    relay.black_out(true);
    REQUIRE(clients.play_until([&] { return client.view().status == link::Status::reconnecting; }));
    relay.black_out(false);
    REQUIRE(clients.play_until([&] { return client.view().resumes > 0; }));
    client.link.say("back again");
    REQUIRE(
        clients.play_until([&] { return !client.view().chat.empty() && client.view().chat.back().seat; }));
    REQUIRE(watch_for(120));
    recording->finish();
    CHECK_FALSE(recording->take_warning());

    link::Playback playback = std::move(*link::Playback::open(dir / "own.skcap"));
    const ViewLog replayed = log_of(playback);
    CHECK(ticks_that_agree(live, replayed) >= 90);
    CHECK(std::ranges::count(replayed.events, world::EventType::hit, &world::Event::type) >= 2);
    CHECK(playback.view().seat == client.view().seat);
    CHECK(playback.view().chat.empty());
    CHECK(playback.fault().empty());

    REQUIRE(arena.server().stop() == 0);
    const std::filesystem::directory_iterator docking(arena.server().state_dir() / "captures");
    link::Playback from_server = std::move(*link::Playback::open(docking->path()));
    CHECK(ticks_that_agree(live, log_of(from_server)) >= 90);
}

TEST_CASE("bots record a capture each") {
    const TempDir dir;
    const Arena arena(pens(2));
    REQUIRE(run({program("skerry-bot"), arena.invite(), "--count", "2", "--seconds", "1", "--record",
                 dir / "bot.skcap"})
                .status == 0);
    const Result<link::Playback> first = link::Playback::open(dir / "bot.skcap");
    const Result<link::Playback> second = link::Playback::open(dir / "bot-2.skcap");
    REQUIRE((first && second));
    CHECK(first->view().seat != second->view().seat);
    CHECK(second->capture().complete());
}

TEST_CASE("a capture that cannot be begun is refused, and one that cannot be continued does not end play") {
    const TempDir dir;
    const Arena arena(pens(1));
    const Finished refused =
        run({program("skerry-bot"), arena.invite(), "--record", dir / "no/such/bot.skcap"});
    CHECK(refused.status == 2);
    CHECK(contains(refused.err, "no/such/bot.skcap"));

    // Files of 1,024 bytes at most, and a write past that fails as on a full disk.
    const Finished full = run({"/bin/sh", "-c", R"(ulimit -f 2; exec "$0" "$@")", program("skerry-bot"),
                               arena.invite(), "--seconds", "3", "--json", "--record", dir / "bot.skcap"});
    CHECK(full.status == 0);
    CHECK(contains(full.out, R"("joined":true,"error":null)"));
    CHECK(contains(full.err, "Recording has stopped"));
    CHECK(std::ranges::count(full.err, '\n') == 1);
    CHECK(is_empty(dir.path()));
}

} // namespace
} // namespace skerry::test
