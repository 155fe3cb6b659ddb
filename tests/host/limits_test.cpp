#include "tests/host/hosted_game.hpp"

#include <doctest/doctest.h>
#include <fmt/format.h>

#include <list>

// Each limit is passed on a real program that may have only so much memory and processor time. One that took
// the bait would be killed, and so exit with another status.

namespace skerry::test {
namespace {

using Command = std::vector<std::string>;

/// The largest horde is given more memory and time than anything else needs.
Command caps(int scale = 1) {
#ifdef SKERRY_VALIDATE
    // A sanitizer maps terabytes, and so has a cap of its own. Such builds are many times slower too.
    return {"env", "SKERRY_THREADS=2", fmt::format("ASAN_OPTIONS=hard_rss_limit_mb={}", 1024 * scale),
            "prlimit", fmt::format("--cpu={}", 120 * scale)};
#else
    // Each thread's stack counts as data.
    return {"env", "SKERRY_THREADS=2", "prlimit", fmt::format("--data={}", scale * (256 << 20)),
            fmt::format("--cpu={}", 10 * scale)};
#endif
}

void check_refused_under_caps(std::string_view name, const Command& arguments, std::string_view why) {
    Command command = caps();
    command.push_back(program(name));
    command.insert(command.end(), arguments.begin(), arguments.end());
    const Finished finished = run(command);
    CHECK(finished.status == 2);
    CHECK_MESSAGE(contains(finished.out + finished.err, why), finished.out, finished.err);
}

/// Both the checker and the server refuse the folder.
void check_data_refused(const TempDir& data, std::string_view why) {
    const TempDir state;
    check_refused_under_caps("skerry-lab", {"check", data.path()}, why);
    check_refused_under_caps(
        "skerry-server",
        {"--bind", "127.0.0.1", "--port", "0", "--state-dir", state.path(), "--data", data.path()}, why);
}

void check_scenario_refused(const std::string& keys, std::string_view why) {
    const TempDir dir;
    write_file(dir / "fight.json", R"({ "seconds": 1, )" + keys + " }");
    check_refused_under_caps("skerry-lab", {"sim", dir / "fight.json"}, why);
}

std::string list_of_copies(std::size_t count, const std::string& item) {
    return fmt::format("[{}]", fmt::join(std::vector(count, item), ","));
}

TEST_CASE("a data file past 4 MiB is refused without being read, even if it has no end") {
    const TempDir data;
    write_file(data / "enemies/vast.json", "{}");
    std::filesystem::resize_file(data / "enemies/vast.json", std::uintmax_t{8} << 30U);
    check_data_refused(data, "larger than the limit of 4 MiB");
    const std::string vast = data / "enemies/vast.json";
    for (const auto& [file, why] : {std::pair{vast.c_str(), "larger than the limit of 4 MiB"},
                                    std::pair{"/dev/zero", "this is a device, not a file"}}) {
        check_refused_under_caps("skerry-lab", {"sim", file}, why);
        check_refused_under_caps("skerry-server", {"config", "--config", file}, why);
    }
}

TEST_CASE("a data file nested past 64 levels is refused, however deep it goes") {
    for (const std::size_t depth : {65, 4'000'000}) {
        const TempDir data;
        write_file(data / "enemies/deep.json", std::string(depth, '['));
        check_data_refused(data, "nested more than 64 levels deep");
    }
}

TEST_CASE("a map past 1,024 by 1,024 is refused before it is made") {
    const TempDir data;
    write_file(data / "lands/wide.json", R"({ "dock": 1, "map": )" + list_of_copies(1025, R"("...")") + " }");
    check_data_refused(data, "use 1 to 1024");
    check_scenario_refused(R"("arena": { "size": [1025, 10] })", "from 1 to 1024");
    check_scenario_refused(R"("arena": { "size": [1000000000, 1000000000] })", "from 1 to 1024");
}

TEST_CASE("a file that asks for more than 131,072 enemies or 64 seats is refused") {
    const std::string arena = R"("arena": { "size": [200, 200] }, )";
    check_scenario_refused(arena + R"("crowds": [{ "count": 131073, "of": [{ "id": "rusher" }] }])",
                           "from 1 to 131072");
    check_scenario_refused(arena + R"("players": )" + list_of_copies(65, R"({ "at": [5, 5] })"),
                           "use 0 to 64");
    check_refused_under_caps("skerry-server", {"config", "--max-players", "65"}, "from 1 to 64");
}

TEST_CASE("a server holds 131,072 enemies on the largest map, and refuses one more") {
    const TempDir dir;
    write_file(dir / "arena.json", R"({ "seconds": 1, "arena": { "size": [1024, 1024] },
        "crowds": [{ "count": 131000, "area": [0, 0, 1024, 500], "of": [{ "id": "rusher" }] }] })");
    Server server({"--scenario", dir / "arena.json"}, caps(2));
    REQUIRE(server.admin({"spawn", "rusher", "72", "512", "900"}).status == 0);
    const Finished refused = server.admin({"spawn", "rusher", "1"});
    CHECK(refused.status == 1);
    CHECK(contains(refused.err, "at most 131072 living enemies, and this one has 131072"));
    CHECK(server.stop() == 0);
}

TEST_CASE("a server seats 64, and tells the next that it is full") {
    Server server(on_islet({"--max-players", "64"}), caps());
    std::list<net::Connection> callers;
    // One at a time, since a seat is held for a caller that a busy machine has let lapse.
    for (std::size_t i = 0; i <= core::max_seats; ++i) {
        net::Connection& caller =
            callers.emplace_back(net::JoinRequest{*net::parse_invite(server.invite())}, Clock::now());
        REQUIRE(eventually([&] {
            std::ranges::for_each(callers, [](net::Connection& each) { each.poll(Clock::now()); });
            return caller.joined() || caller.ending();
        }));
        REQUIRE(caller.joined() == (i < core::max_seats));
    }
    CHECK(callers.back().ending() ==
          net::ConnectionEnd{net::EndReason::full, "64 of 64 seats are taken or held"});
    CHECK(server.stop() == 0);
}

TEST_CASE("a message past its size or its rate is refused with the reason, and the server plays on") {
    LiveGame hosted(on_islet(), caps());
    Guest& large = hosted.join();
    large.send(Bytes(net::max_reliable_message));
    CHECK(contains(hosted.ending_of(large).message(), "a message of 16384 bytes; the most is 1024"));

    Guest& frequent = hosted.join();
    CHECK(hosted.until([&] {
        for (int i = 0; i < 200; ++i) {
            frequent.play({{}});
        }
        return frequent.connection.ending().has_value();
    }));
    CHECK(contains(hosted.ending_of(frequent).message(), "too many messages a second"));
    CHECK(hosted.join().connection.joined());
    CHECK(hosted.server.stop() == 0);
}

} // namespace
} // namespace skerry::test
