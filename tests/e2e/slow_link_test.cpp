#include "shared/capture/follower.hpp"
#include "shared/capture/reader.hpp"
#include "tests/e2e/narrow_relay.hpp"
#include "tests/e2e/table.hpp"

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

struct Filling {
    capture::Time time;
    std::size_t bytes = 0;
};

/// What it took until a client had the whole crowd, by its own capture; nothing if it has not yet.
std::optional<Filling> filling_in(const std::filesystem::path& file) {
    Result<capture::Reader> reader = capture::Reader::open(file);
    if (!reader) {
        return std::nullopt;
    }
    capture::Follower follower;
    std::size_t bytes = 0;
    for (auto record = reader->next(); record && *record; record = reader->next()) {
        bytes += (*record)->bytes.size();
        if (follower.receive((*record)->bytes) && follower.state() != nullptr &&
            follower.state()->enemies.size() == crowd_size) {
            return Filling{(*record)->time, bytes};
        }
    }
    return std::nullopt;
}

TEST_CASE("through 1 Mbit/s the real server shows 1,000 enemies in less than the link carries in 3 s") {
    const TempDir dir;
    Arena arena(crowd_scenario());
    const NarrowRelay relay(arena.invite(), one_megabit);
    const Process bot({program("skerry-bot"), relay.invite(), "--idle", "--record", dir / "bot.skcap"});
    std::optional<Filling> filling;
    REQUIRE(eventually([&] { return (filling = filling_in(dir / "bot.skcap")).has_value(); }));
    MESSAGE("all had come after ", capture::seconds_in(filling->time), " s and ", filling->bytes, " bytes");
    CHECK(filling->bytes < 3 * one_megabit);
}

} // namespace
} // namespace skerry::test
