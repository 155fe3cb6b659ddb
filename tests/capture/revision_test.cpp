#include "tests/capture/capture_tools.hpp"
#include "tests/capture/scripted_game.hpp"
#include "tests/harness/relay.hpp"
#include "tests/host/hosted_game.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>

// tests/capture/revision holds the inputs and hashes of two captures, with the data that they ran on. Every
// build that runs the tests simulates them again, so they hold each compiler to the one that recorded them,
// and the code to its revision. scripts/update-revision stores them afresh.

namespace skerry::test {
namespace {

Path pinned(std::string_view name) {
    return source_dir() / "tests/capture/revision" / name;
}

void pin_if_asked(const Path& file, std::string_view name) {
    if (std::getenv("SKERRY_PIN_REVISION") != nullptr) { // NOLINT(concurrency-mt-unsafe): nothing sets one
        copy_steps(file, pinned(name));
    }
}

std::string melee() {
    std::string enemies;
    int place = 0;
    for (const std::string_view id :
         {"rusher", "shooter", "spacer", "hopper", "mender", "ape_gunner", "roller"}) {
        enemies += fmt::format(R"({{ "id": "{}", "at": [15, {}] }},)", id, 3 + 2 * place++);
    }
    return fmt::format(
        R"({{ "arena": {{ "size": [24, 18] }}, "players": [{{ "at": [10, 9] }}], "enemies": [{}] }})",
        enemies);
}

/// How many of a capture's commands are of that kind.
template <typename Command>
std::size_t commands_in(const Path& file) {
    std::size_t count = 0;
    const TempDir dir;
    copy_steps(file, dir / "copy.skcap", [&](const record::Step& step) {
        count += std::ranges::count_if(step.input.commands, [](const sim::Command& command) {
            return std::holds_alternative<Command>(command);
        });
    });
    return count;
}

} // namespace

TEST_CASE("a real session with joins, a reconnect, packet loss and a reload verifies on every tick") {
    const TempDir dir;
    write_file(dir / "melee.json", melee());
    create_directory(dir / "mine");
    LiveGame hosted({"--scenario", dir / "melee.json", "--data", dir / "mine", "--watch"});
    const Relay relay(hosted.invite, {.delay = 40ms, .jitter = 30ms, .loss = 0.1, .duplication = 0.02});
    const Process bots({program("skerry-bot"), relay.invite(), "--count", "2", "--seconds", "600"});
    const net::Identity identity = net::Identity::fresh();
    const Guest& first = hosted.join(identity);
    REQUIRE(hosted.until(
        [&] { return first.roster.members.size() == 3 && first.saw(world::EventType::damaged); }));

    hosted.crash(first);
    REQUIRE(hosted.server.logs("fell silent"));
    Guest& guest = hosted.join(identity);
    REQUIRE(guest.welcomes.front().resumed);
    write_file(dir / "mine/docking.json", R"({ "enemy_hp": 2 })");
    REQUIRE(hosted.until([&] { return guest.was_told("Reloaded"); }));
    // The session may be pinned, so it is made long enough for that however quickly the steps above went.
    const Ticks ends = std::max(guest.state().tick + one_second * 3, one_second * 6);
    REQUIRE(hosted.until([&] { return guest.state().tick > ends; }));
    REQUIRE_EQ(hosted.server.stop(), 0);

    const Path file = captures_in(hosted.server.state_dir() / "captures").at(0);
    const Verification verdict = verify(file);
    CHECK_FALSE(verdict.differs_at);
    CHECK_GE(verdict.ticks.count, guest.state().tick.count);
    CHECK_GE(commands_in<sim::Join>(file), 4);
    CHECK_GE(commands_in<sim::Leave>(file), 1);
    CHECK_GE(commands_in<sim::Reload>(file), 1);
    pin_if_asked(file, "session.skcap");
}

TEST_CASE("a game through several lands, with every enemy and command, verifies on every tick") {
    const TempDir dir;
    ScriptedGame(7, one_second * 20).record_to(dir / "tour.skcap", one_second * 60);
    CHECK_FALSE(verify(dir / "tour.skcap").differs_at);
    pin_if_asked(dir / "tour.skcap", "tour.skcap");
}

TEST_CASE("the simulation behaves as it did when its revision was pinned") {
    for (const std::string name : {"session.skcap", "tour.skcap"}) {
        INFO(name, ": if the change of behaviour is meant, run scripts/update-revision");
        const Verification verdict = verify(pinned(name));
        CHECK_EQ(verdict.differs_at.value_or(Ticks{-1}).count, -1);
        CHECK_GT(verdict.ticks.count, 150);
    }
}

} // namespace skerry::test
