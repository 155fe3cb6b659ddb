#include "server/host/config/settings.hpp"
#include "tests/support/process.hpp"

#include <doctest/doctest.h>
#include <sched.h>

namespace skerry::host {
namespace {

using test::contains;

platform::Environment with_home() {
    return {{"HOME", "/home/host"}};
}

std::string error_in_config(std::string_view text) {
    const test::TempDir dir;
    test::write_file(dir / "server.json", text);
    return resolve_settings({{"config", dir / "server.json"}}, with_home()).error().message;
}

TEST_CASE("with nothing given, a server listens everywhere on 7440 with 8 seats and its state under HOME") {
    const Settings settings = *resolve_settings({}, with_home());
    CHECK(settings.bind == net::Address{{}, 7440});
    CHECK(settings.max_players == 8);
    CHECK(settings.state_dir == "/home/host/.local/state/skerry");
    CHECK(resolve_settings({}, {{"XDG_STATE_HOME", "/state"}})->state_dir == "/state/skerry");
    CHECK(contains(resolve_settings({}, {}).error().message, "--state-dir"));
}

TEST_CASE("a flag beats the environment, which beats the file") {
    const test::TempDir dir;
    test::write_file(dir / "server.json", R"({
      // As people type it.
      "format": 1, "port": 1, "max_players": 1, "seed": 18446744073709551615, "watch": true,
      "state-dir": "state", "difficulty": "hard", "land": null,
    })");
    const Settings settings =
        *resolve_settings({{"port", "3"}, {"data", "mods"}}, {{"SKERRY_CONFIG", dir / "server.json"},
                                                              {"SKERRY_PORT", "2"},
                                                              {"SKERRY_MAX_PLAYERS", "2"},
                                                              {"SKERRY_DIFFICULTY", ""}});
    CHECK(settings.bind.port == 3);
    CHECK(settings.max_players == 2);
    CHECK(settings.seed == UINT64_MAX);
    CHECK(settings.watch);
    CHECK(settings.difficulty == world::Difficulty::hard);
    CHECK(settings.state_dir == dir / "state");
    CHECK(settings.data == "mods");
    CHECK_FALSE(
        resolve_settings({{"metrics", "off"}}, {{"HOME", "/"}, {"SKERRY_METRICS", ":9440"}})->metrics);
}

TEST_CASE("a bad value names where it came from and what was expected") {
    CHECK(resolve_settings({{"max-players", "65"}}, with_home()).error().message ==
          R"(--max-players: expected a number from 1 to 64, not "65")");
    CHECK(contains(resolve_settings({}, {{"SKERRY_PORT", "70000"}}).error().message,
                   "SKERRY_PORT: expected a port"));
    CHECK(contains(error_in_config("{\n\"difficulty\": \"easy\"}"),
                   "server.json:2: difficulty: expected normal"));
    CHECK(contains(resolve_settings({}, {{"AGONES_SDK_HTTP_PORT", "0"}}).error().message,
                   "AGONES_SDK_HTTP_PORT: expected a port"));
    for (const Flags& flags : std::vector<Flags>{{{"bind", "::1::"}},
                                                 {{"bind", ""}},
                                                 {{"seed", "-1"}},
                                                 {{"port", "80x"}},
                                                 {{"max-players", "0"}},
                                                 {{"upload-per-player", "10"}},
                                                 {{"upload-per-player", "512k"}},
                                                 {{"upload-total", "0"}},
                                                 {{"threads", "0"}},
                                                 {{"threads", "65"}},
                                                 {{"watch", "maybe"}},
                                                 {{"data", ""}},
                                                 {{"public-address", "http://x/"}},
                                                 {{"public-address", "0.0.0.0"}},
                                                 {{"relay", "224.0.0.1"}},
                                                 {{"map-lease", "0"}},
                                                 {{"metrics", "9440"}},
                                                 {{"metrics", "127.0.0.1:"}},
                                                 {{"metrics", "example.org:9440"}},
                                                 {{"log-format", "xml"}},
                                                 {{"agones-linger", "-1"}},
                                                 {{"land", "a"}, {"scenario", "b"}}}) {
        CHECK(contains(resolve_settings(flags, with_home()).error().message, "--" + flags.begin()->first));
    }
}

TEST_CASE("a config file's slips are errors, with their lines") {
    CHECK(contains(error_in_config(R"({"max_player": 4})"), "max-players"));
    CHECK(contains(error_in_config(R"({"max_players": 4, "max-players": 5})"), "twice"));
    CHECK(contains(error_in_config(R"({"port": [1]})"), "server.json:1"));
    CHECK(contains(error_in_config("port = 1"), "server.json:1"));
    CHECK(contains(resolve_settings({{"config", "/no/such.json"}}, with_home()).error().message,
                   "cannot read"));
}

TEST_CASE("a malformed number is refused as a public address or a relay, with its cause") {
    for (const std::string option : {"public-address", "relay"}) {
        for (const std::string text : {"203.0.113", "203.0.113.256"}) {
            CHECK(resolve_settings({{option, text}}, with_home()).error().message ==
                  "--" + option + ": " + net::parse_endpoint(text, 1).error().message);
        }
    }
}

TEST_CASE("a server has no relay and maps no port until it is told to") {
    CHECK_FALSE(resolve_settings({}, with_home())->relay);
    CHECK_FALSE(resolve_settings({}, with_home())->map_port);
    const platform::Environment named{{"HOME", "/"}, {"SKERRY_RELAY", "relay.example"}};
    CHECK(resolve_settings({}, named)->relay == net::Endpoint{"relay.example", 7441});
    CHECK_FALSE(resolve_settings({{"relay", "off"}}, named)->relay);
}

TEST_CASE(
    "each player is sent at most 512 kbit/s and the total has no limit, unless the host says otherwise") {
    CHECK(resolve_settings({}, with_home())->upload.per_player == 512);
    CHECK_FALSE(resolve_settings({}, with_home())->upload.total);
    const Settings settings =
        *resolve_settings({{"upload-per-player", "off"}}, {{"HOME", "/"}, {"SKERRY_UPLOAD_TOTAL", "4000"}});
    CHECK_FALSE(settings.upload.per_player);
    CHECK(settings.upload.total == 4000);
}

TEST_CASE("a server that is pinned to one processor has one thread, unless it is told otherwise") {
    const auto threads_with = [](const std::string& value) {
        const std::string out =
            test::run({"taskset", "--cpu-list", std::to_string(sched_getcpu()),
                       test::program("skerry-server"), "config", "--json", "--state-dir", "unused"},
                      {"SKERRY_THREADS=" + value})
                .out;
        const std::string marker = R"("threads", "value": ")";
        return std::stoi(out.substr(out.find(marker) + marker.size()));
    };
    CHECK(threads_with("") == 1);
    CHECK(threads_with("5") == 5);
}

TEST_CASE("a container is told by its marks, unless the server is on loopback or is told otherwise") {
    for (const char* const mark : {"container", "KUBERNETES_SERVICE_HOST"}) {
        const platform::Environment environment{{"HOME", "/home/host"}, {mark, "1"}};
        CHECK(resolve_settings({}, environment)->in_container);
        CHECK_FALSE(resolve_settings({{"bind", "127.0.0.1"}}, environment)->in_container);
        CHECK_FALSE(resolve_settings({{"container", "false"}}, environment)->in_container);
    }
}

} // namespace
} // namespace skerry::host
