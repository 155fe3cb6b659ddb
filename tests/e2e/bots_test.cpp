#include "tests/e2e/client_group.hpp"

#include <doctest/doctest.h>
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <csignal>
#include <set>
#include <sstream>

namespace skerry::test {
namespace {

std::vector<nlohmann::json> reports_in(const std::string& output) {
    std::vector<nlohmann::json> reports;
    std::istringstream lines(output);
    for (std::string line; std::getline(lines, line);) {
        reports.push_back(nlohmann::json::parse(line));
    }
    return reports;
}

Finished run_bot(const std::string& invite, std::vector<std::string> options) {
    options.insert(options.begin(), {program("skerry-bot"), invite, "--json"});
    return run(options);
}

TEST_CASE("three bots join, cross to the land, see enemies and telegraphs, and deal and take hits") {
    const Server server({"--seed", "1"});
    ClientGroup clients;
    const Client& watcher = clients.join(server.invite());
    REQUIRE(clients.all_playing());
    std::deque<Process> bots;
    for (int i = 0; i < 3; ++i) {
        bots.emplace_back(std::vector<std::string>{program("skerry-bot"), server.invite(), "--json"});
    }

    std::set<ActorId> dealt;
    std::set<ActorId> took;
    REQUIRE(clients.play_until(
        [&] {
            for (const world::Event& event : watcher.view().events) {
                if (event.type == world::EventType::damaged &&
                    watcher.view().player(event.source) != nullptr) {
                    dealt.insert(event.source);
                } else if (event.type == world::EventType::hit) {
                    took.insert(event.target);
                }
            }
            return dealt.size() == 3 && took.size() == 3;
        },
        400));
    REQUIRE(clients.play_for(watcher, one_second));

    std::set<int> seats;
    for (Process& bot : bots) {
        bot.signal(SIGINT);
        CHECK(bot.wait() == 0);
        const nlohmann::json report = reports_in(bot.out()).at(0);
        CAPTURE(bot.out());
        CHECK(report.at("joined").get<bool>());
        CHECK(report.at("error").is_null());
        CHECK(report.at("bad_messages").get<int>() == 0);
        for (const char* key : {"snapshots", "enemies_seen", "telegraphs_seen", "hits_dealt", "hits_taken"}) {
            CHECK(report.at(key).get<int>() > 0);
        }
        seats.insert(report.at("seat").get<int>());
    }
    CHECK(seats == std::set{1, 2, 3});
    CHECK(clients.play_until([&] { return watcher.view().roster.size() == 1; }));
}

TEST_CASE("no datagram exceeds 1,200 bytes with 2,000 enemies") {
    std::vector<std::string> enemies;
    enemies.reserve(2000);
    for (int i = 0; i < 2000; ++i) {
        enemies.push_back(
            fmt::format(R"({{"id": "rusher", "at": [{}, {}]}})", 4 + i % 50 * 3, 4 + i / 50 * 3));
    }
    const Arena arena(fmt::format(R"({{"seconds": 1, "arena": {{"size": [160, 130]}}, "enemies": [{}],
                                      "players": [{{"at": [2, 2], "invulnerable": true}}]}})",
                                  fmt::join(enemies, ",")));
    const Relay relay(arena.invite());
    ClientGroup clients;
    const Client& client = clients.join(relay.invite());
    REQUIRE(clients.play_until([&] { return client.view().enemies.size() == 2000; }));
    REQUIRE(clients.play_until([&] { return events_on_me(client.view(), world::EventType::hit) > 0; }));
    CHECK(client.view().net_stats.bad_messages == 0);
    CHECK(relay.largest_datagram() > 1000);
    CHECK(relay.largest_datagram() <= 1200);
}

TEST_CASE("each of several bots in one process reports for itself, and a refusal decides the exit status") {
    const Arena arena(pens(2), 2);
    const Finished bots = run_bot(arena.invite(), {"--count", "3", "--idle", "--seconds", "1"});
    CHECK(bots.status == core::exit_status::refused);
    int joined = 0;
    const std::vector<nlohmann::json> reports = reports_in(bots.out);
    for (const nlohmann::json& report : reports) {
        joined += report.at("joined").get<bool>() ? 1 : 0;
        CHECK(report.at("joined").get<bool>() == report.at("error").is_null());
        CHECK(report.at("joined").get<bool>() != report.at("seat").is_null());
        CHECK(report.at("hits_dealt").get<int>() == 0);
    }
    CHECK(reports.size() == 3);
    CHECK(joined == 2);
    CHECK(contains(bots.err, "full"));
}

TEST_CASE("bots that are told to stop wait for a silent server together, and all report") {
    constexpr std::size_t count = 24;
    Arena arena(pens(1), count + 1);
    ClientGroup clients;
    const Client& watcher = clients.join(arena.invite());
    REQUIRE(clients.all_playing());
    Process bots(
        {program("skerry-bot"), arena.invite(), "--json", "--idle", "--count", std::to_string(count)});
    REQUIRE(clients.play_until([&] { return watcher.view().roster.size() == count + 1; }));

    arena.server().process().signal(SIGSTOP);
    bots.signal(SIGTERM);
    // Each waits up to a second for the server, so one after another they would outlast this limit.
    CHECK_NOTHROW(bots.wait(count / 2));
    arena.server().process().signal(SIGCONT);
    CHECK(reports_in(bots.out()).size() == count);
    CHECK(clients.play_until([&] { return watcher.view().roster.size() == 1; }, 30));
}

TEST_CASE("a bot that is given a bad invite or flag says so and exits 2") {
    for (const Finished& bot : {run_bot("skerry://127.0.0.1:1/abc", {}), run_bot("", {"--count", "0"})}) {
        CHECK(bot.status == core::exit_status::bad_input);
        CHECK(bot.out.empty());
        CHECK_FALSE(bot.err.empty());
    }
}

} // namespace
} // namespace skerry::test
