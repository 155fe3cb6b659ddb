#include "shared/net/invite.hpp"
#include "tests/capture/capture_tools.hpp"
#include "tests/host/hosted_game.hpp"

#include <fmt/core.h>
#include <sys/resource.h>

#include <algorithm>
#include <csignal>
#include <iterator>
#include <sstream>

namespace skerry::test {
namespace {

/// Every connected player readies, and the land departs.
void sail_on(HostedGame& hosted, Guest& guest) {
    const std::uint32_t cycle = guest.state().docking.cycle;
    hosted.act(guest, {.toggle_ready = true});
    REQUIRE(hosted.until([&] { return guest.state().docking.cycle > cycle; }));
}

void quit(SteppedGame& hosted, Guest& guest) {
    guest.connection.quit();
    REQUIRE(hosted.until([&] { return hosted.host().game().paused(); }));
}

template <typename Array>
std::string as_text(const Array& bytes) {
    return {bytes.begin(), bytes.end()};
}

std::string as_hex(std::string_view bytes) {
    std::string hex;
    for (const unsigned char byte : bytes) {
        hex += fmt::format("{:02x}", byte);
    }
    return hex;
}

std::vector<std::string> islet_with(const std::vector<std::string>& more) {
    std::vector<std::string> options{"--data", islet_data(), "--land", "islet", "--seed", "1"};
    options.insert(options.end(), more.begin(), more.end());
    return options;
}

void play_until_tick(HostedGame& hosted, const Guest& guest, std::int32_t tick) {
    REQUIRE(hosted.until([&] { return guest.state().tick.count >= tick; }));
}

} // namespace

TEST_CASE("each docking is one capture that verifies, and replays what the live client saw") {
    SteppedGame hosted;
    Guest& guest = hosted.join();
    const Guest& dropout = hosted.join();
    hosted.harvest(guest);
    hosted.walk(guest, islet_home);
    hosted.crash(dropout);
    REQUIRE(hosted.until([&] { return guest.state().players.size() == 1; }));
    sail_on(hosted, guest);
    // This guest sends no receipts, so its pages are thinned for as long as a slow link needs for the
    // catalogue.
    const double bytes = static_cast<double>(replica::encode(guest.catalogue()).size());
    hosted.run(Ticks{static_cast<std::int32_t>(bytes / replica::CongestionControl::least_rate)});
    std::vector<replica::State> seen;
    for (int tick = 0; tick < 60; ++tick) {
        hosted.act(guest, {.move_x = 127, .strike = true});
        seen.push_back(guest.state());
    }
    REQUIRE(hosted.host().stop());

    const std::vector<Path> files = files_in(hosted.state_dir() / "captures");
    REQUIRE_EQ(files.size(), 2);
    const capture::Reader first = open_capture(files[0]);
    const capture::Reader second = open_capture(files[1]);
    CHECK((first.complete() && second.complete()));
    CHECK_EQ(first.header().session, second.header().session);
    CHECK_EQ(first.summary().last_tick.count, second.summary().first_tick.count);
    CHECK_EQ(second.summary().players.size(), 2);
    CHECK_EQ(verify(files[0]).ticks.count, first.summary().ticks.count);
    CHECK_EQ(verify(files[1]).ticks.count, second.summary().ticks.count);
    CHECK_FALSE((verify(files[0]).differs_at || verify(files[1]).differs_at));

    const std::map<Ticks, replica::State> replayed = states_of(files[1]);
    for (const replica::State& state : seen) {
        CHECK((replayed.at(state.tick) == state));
    }
    capture::Reader from_keyframe = open_capture(files[1]);
    from_keyframe.seek(from_keyframe.summary().length);
    CHECK((follow(from_keyframe).board() == hosted.host().game().board()));
}

TEST_CASE("nothing is recorded while the server is empty, and what it was told meanwhile still verifies") {
    SteppedGame hosted;
    const Path dir = hosted.state_dir() / "captures";
    const auto order = [&](const sim::Command& command) {
        hosted.host().game().order(command);
        hosted.run(one_second);
    };
    order(sim::Depart{});
    order(sim::Spawn{{}, islet_near_node});
    quit(hosted, hosted.join());
    const Ticks emptied = hosted.host().game().state().tick;
    hosted.run(one_second * 10);
    quit(hosted, hosted.join());
    order(sim::Depart{});
    order(sim::Depart{});
    REQUIRE(hosted.host().stop());

    REQUIRE_EQ(files_in(dir).size(), 1);
    const Verification verdict = verify(captures_in(dir).front());
    CHECK_FALSE(verdict.differs_at);
    CHECK_GT(verdict.ticks.count, emptied.count);
    CHECK_LT(verdict.ticks.count, emptied.count + 300);
}

TEST_CASE("a server that nobody joins, or that is told not to record, makes no capture") {
    LiveGame unvisited;
    CHECK_EQ(unvisited.server.stop(), 0);
    CHECK_FALSE(exists(unvisited.server.state_dir() / "captures"));

    LiveGame unrecorded(islet_with({"--no-capture"}));
    unrecorded.join();
    CHECK_EQ(unrecorded.server.stop(), 0);
    CHECK_FALSE(exists(unrecorded.server.state_dir() / "captures"));
}

TEST_CASE("no secret, key, identity, address or path is in a capture's decompressed bytes") {
    const TempDir dir;
    write_file(dir / "arena.json", R"({ "arena": { "size": [12, 12] }, "players": [{ "at": [6, 6] }] })");
    LiveGame hosted({"--scenario", dir / "arena.json", "--data", islet_data(), "--capture-dir", dir / "out",
                     "--keylog", dir / "keys", "--public-address", "127.9.8.7", "--record-chat"});
    const net::Identity identity = net::Identity::fresh();
    hosted.invite = hosted.server.process().line_after("local: ");
    Guest& guest = hosted.join(identity, "Ingrid");
    guest.send(encode(replica::Say{"tell Olav: " + hosted.invite + " tonight"}));
    REQUIRE(hosted.until([&] { return guest.was_told("tell Olav"); }));
    play_until_tick(hosted, guest, guest.state().tick.count + 2);
    CHECK_EQ(hosted.server.stop(), 0);

    const Path file = captures_in(dir / "out").at(0);
    CHECK(open_capture(file).complete());
    const std::string bytes = plain_bytes_of(file);
    CHECK((contains(bytes, "Ingrid") && contains(bytes, "tell Olav: skerry://***") &&
           contains(bytes, "** tonight")));
    const std::string hex = as_hex(bytes);
    std::vector<std::string> keys{as_hex(as_text(net::parse_invite(hosted.invite)->secret.bytes)),
                                  as_hex(as_text(identity.public_key()))};
    std::istringstream key_log(read_file(dir / "keys"));
    keys.insert(keys.end(), ++std::istream_iterator<std::string>(key_log), {});
    REQUIRE_EQ(keys.size(), 5);
    for (const std::string& key : keys) {
        CHECK_FALSE((contains(bytes, key) || contains(hex, key)));
    }
    for (const std::string& text :
         {std::string("127.0.0.1"), std::string("127.9.8.7"), std::string("\x7f\x09\x08\x07"),
          dir.path().string(), hosted.server.state_dir().string(), islet_data().string()}) {
        CHECK_FALSE_MESSAGE(contains(bytes, text), text);
    }
}

TEST_CASE("after SIGKILL the capture plays and verifies, less at most its last second") {
    LiveGame hosted;
    const Guest& guest = hosted.join();
    play_until_tick(hosted, guest, 200);
    hosted.server.process().signal(SIGKILL);
    hosted.server.process().wait();

    const Path file = captures_in(hosted.server.state_dir() / "captures").at(0);
    const capture::Reader reader = open_capture(file);
    CHECK_FALSE(reader.complete());
    CHECK_GE(reader.summary().last_tick.count, (guest.state().tick - one_second).count);
    CHECK_EQ(states_of(file).size(), reader.summary().ticks.count + 1);
    const Verification verdict = verify(file);
    CHECK_FALSE(verdict.differs_at);
    CHECK_GE(verdict.ticks.count, reader.summary().ticks.count);
}

TEST_CASE("a disk that takes no more gives one warning, and play and the capture so far go on working") {
    LiveGame hosted;
    const Path dir = hosted.server.state_dir() / "captures";
    Guest& guest = hosted.join();
    play_until_tick(hosted, guest, 40);
    REQUIRE(hosted.until([&] {
        const auto files = captures_in(dir);
        return !files.empty() && capture::Reader::open(files.front()) &&
               open_capture(files.front()).summary().ticks > Ticks{};
    }));
    // The save and the log are files too, and smaller.
    const Path file = captures_in(dir).front();
    const rlimit limit{file_size(file), file_size(file)};
    REQUIRE_EQ(prlimit(hosted.server.process().id(), RLIMIT_FSIZE, &limit, nullptr), 0);
    REQUIRE(hosted.until([&] { return contains(hosted.server.log(), "File too large; play goes on"); }));

    sail_on(hosted, guest);
    play_until_tick(hosted, guest, guest.state().tick.count + 90);
    CHECK_EQ(hosted.server.stop(), 0);
    const std::string log = hosted.server.log();
    CHECK_EQ(log.find("play goes on"), log.rfind("play goes on"));
    CHECK_FALSE(verify(file).differs_at);
}

} // namespace skerry::test
