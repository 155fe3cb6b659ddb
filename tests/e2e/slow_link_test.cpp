#include "shared/capture/reader.hpp"
#include "shared/capture/state_tracker.hpp"
#include "tests/e2e/client_group.hpp"
#include "tests/e2e/slow_relay.hpp"

#include <doctest/doctest.h>
#include <fmt/format.h>

namespace skerry::test {
namespace {

constexpr std::size_t crowd_size = 1000;
constexpr double one_megabit = 125'000;

std::string crowd_scenario() {
    std::vector<std::string> enemies;
    enemies.reserve(crowd_size);
    for (std::size_t i = 0; i < crowd_size; ++i) {
        enemies.push_back(fmt::format(
            R"({{"id": "rusher", "at": [{}, {}], "set": {{"detection_range": 200, "leash_radius": 200}}}})",
            2 + i % 40 * 2, 10 + i / 40 * 2));
    }
    return fmt::format(R"({{"seconds": 1, "arena": {{"size": [84, 62]}},
        "players": [{{"at": [42, 3], "invulnerable": true}}], "enemies": [{}]}})",
                       fmt::join(enemies, ","));
}

/// When a client first had the whole crowd, by its own capture; nothing if it has not yet.
std::optional<capture::Time> filled_at(const std::filesystem::path& file) {
    Result<capture::Reader> reader = capture::Reader::open(file);
    if (!reader) {
        return std::nullopt;
    }
    capture::StateTracker tracker;
    for (auto record = reader->next(); record && *record; record = reader->next()) {
        if (tracker.receive((*record)->bytes) && tracker.state() != nullptr &&
            tracker.state()->enemies.size() == crowd_size) {
            return (*record)->time;
        }
    }
    return std::nullopt;
}

TEST_CASE("through 1 Mbit/s the real server shows 1,000 enemies, and sends no more than the link carries") {
    const TempDir dir;
    const Arena arena(crowd_scenario());
    const SlowRelay relay(arena.invite(), one_megabit, 100ms);
    const core::Time began = Clock::now();
    const Process bot({program("skerry-bot"), relay.invite(), "--idle", "--record", dir / "bot.skcap"});
    std::optional<capture::Time> filled;
    REQUIRE(eventually([&] { return (filled = filled_at(dir / "bot.skcap")).has_value(); }));
    MESSAGE("all had come after ", capture::seconds_in(*filled), " s; ", relay.offered(), " bytes were sent");
    // A slow machine only raises this bound. The extra second is for the catalogue, which is sent again where
    // the queue drops it.
    const link::Time allowed = Clock::now() - began + 1s;
    CHECK(static_cast<double>(relay.offered()) < allowed.count() * one_megabit);
}

TEST_CASE("a link whose queue holds only a few datagrams gets its catalogue, and shows the crowd") {
    const Arena arena(crowd_scenario());
    for (const auto& [rate, queue] :
         {std::pair{one_megabit, 30ms}, std::pair{one_megabit, 10ms}, std::pair{one_megabit / 4, 100ms}}) {
        const TempDir dir;
        const SlowRelay relay(arena.invite(), rate, queue);
        const Process bot({program("skerry-bot"), relay.invite(), "--idle", "--record", dir / "bot.skcap"});
        std::optional<capture::Time> filled;
        REQUIRE(eventually([&] { return (filled = filled_at(dir / "bot.skcap")).has_value(); }, 120));
        MESSAGE((rate / 125), " kbit/s with a queue of ", queue.count(),
                " ms: ", capture::seconds_in(*filled), " s");
    }
}

} // namespace
} // namespace skerry::test
