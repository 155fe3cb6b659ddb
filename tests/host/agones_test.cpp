#include "server/host/descriptor.hpp"
#include "server/host/sidecar.hpp"
#include "tests/host/answers.hpp"
#include "tests/host/stand_in_sidecar.hpp"
#include "tests/host/venue.hpp"

#include <fcntl.h>
#include <sys/stat.h>

namespace skerry::test {
namespace {

/// A server under Agones. Its guests come by loopback, and nothing looks up the address that it publishes.
struct Pod {
    explicit Pod(const std::vector<std::string>& options = {})
        : venue(on_islet(options), {"env", sidecar.variable()}) {
        venue.invite = venue.server.process().line_after("local: ");
    }

    bool hears(const std::string& call, std::size_t times = 1) {
        return venue.until([&] { return sidecar.count(call) >= times; });
    }
    /// Time enough for the server to have made any call that it was about to.
    bool hears_more_health() { return hears("POST /health", sidecar.count("POST /health") + 2); }
    std::string published() const { return sidecar.state().annotations["agones.dev/sdk-invite"]; }

    StandInSidecar sidecar;
    LiveVenue venue;
};

TEST_CASE("under Agones a server publishes its invite, is ready, ends its used session, and awaits SIGTERM") {
    Pod pod({"--agones-linger", "0"});
    pod.sidecar.start();
    REQUIRE(pod.hears("POST /ready"));
    const std::vector<std::string> calls = pod.sidecar.state().calls;
    CHECK(std::ranges::find(calls, "PUT /metadata/annotation") < std::ranges::find(calls, "POST /ready"));
    CHECK(pod.published() ==
          "skerry://node.example:7777/" + net::parse_invite(pod.venue.invite)->secret.text());
    CHECK(json_of(pod.venue.admin({"--json", "invite"}))["invite"] == pod.published());
    REQUIRE(pod.hears_more_health());

    Guest& guest = pod.venue.join();
    const std::string rotated = json_of(pod.venue.admin({"--json", "rotate-invite"}))["invite"];
    CHECK(pod.venue.until([&] { return pod.published() == rotated; }));
    CHECK(pod.sidecar.count("POST /shutdown") == 0);

    guest.connection.quit();
    REQUIRE(pod.hears("POST /shutdown"));
    REQUIRE(pod.hears_more_health());
    CHECK(pod.sidecar.count("POST /ready") == 1);
    CHECK(pod.sidecar.count("POST /shutdown") == 1);
    CHECK(pod.venue.server.stop() == 0);
}

TEST_CASE("a session that is empty for less than its linger goes on, and a given public address wins") {
    Pod pod({"--agones-linger", "600", "--public-address", "play.example"});
    pod.sidecar.start();
    pod.venue.join().connection.quit();
    REQUIRE(pod.hears("POST /ready"));
    REQUIRE(pod.hears_more_health());
    CHECK(pod.sidecar.count("POST /shutdown") == 0);
    CHECK(pod.published().starts_with("skerry://play.example:7777/"));
}

TEST_CASE(
    "a sidecar that is late, fails or hangs delays no game, and each call is retried until it is made") {
    Pod pod({"--agones-linger", "0"});
    REQUIRE(pod.venue.server.logs("GET /gameserver failed (Connection refused)"));
    Guest& guest = pod.venue.join();
    pod.sidecar.change([](StandInSidecar::State& state) {
        state.failures = {{"GET /gameserver", 2},
                          {"PUT /metadata/annotation", 2},
                          {"POST /ready", 3},
                          {"POST /health", 1},
                          {"POST /shutdown", 2}};
        state.silences = {{"PUT /metadata/annotation", 1}};
    });
    pod.sidecar.start();
    pod.venue.harvest(guest);
    REQUIRE(pod.hears("POST /ready"));
    CHECK(pod.published().starts_with("skerry://node.example:7777/"));
    guest.connection.quit();
    CHECK(pod.hears("POST /shutdown"));

    const std::string log = pod.venue.server.log();
    CHECK(contains(log, "POST /ready failed (HTTP status 503)"));
    CHECK(log.find("POST /ready failed") == log.rfind("POST /ready failed"));
}

TEST_CASE("with no address from Agones a server says so and is ready, and publishes once there is one") {
    Pod pod;
    pod.sidecar.change([](StandInSidecar::State& state) { state.address = ""; });
    pod.sidecar.start();
    REQUIRE(pod.hears("POST /ready"));
    CHECK(pod.venue.server.logs("the GameServer has no IPv4 address"));
    CHECK(pod.published().empty());
    pod.sidecar.change([](StandInSidecar::State& state) { state.address = "127.0.0.1"; });
    CHECK(pod.venue.until([&] { return pod.published().starts_with("skerry://127.0.0.1:7777/"); }));
}

TEST_CASE("while the loop stalls, Agones hears of no health and the health command fails") {
    const TempDir dir;
    Pod pod({"--keylog", dir / "keys"});
    pod.sidecar.start();
    REQUIRE(pod.hears("POST /ready"));
    // Like a disk that hangs: the loop blocks on opening a pipe with no reader, and the other threads run on.
    std::filesystem::remove(dir / "keys");
    REQUIRE(mkfifo((dir / "keys").c_str(), S_IRWXU) == 0);
    pod.venue.call();
    REQUIRE(pod.venue.until([&] { return contains(pod.venue.server.log(), "the loop has stalled"); }));
    CHECK(pod.venue.server.health("0.5").status == 1);
    const std::size_t heard = pod.sidecar.count("POST /health");
    CHECK(pod.venue.server.health("2.5").status == 1);
    CHECK(pod.sidecar.count("POST /health") == heard);

    const host::Descriptor reader(open((dir / "keys").c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC));
    CHECK(pod.hears("POST /health", heard + 1));
}

TEST_CASE("a GameServer's endpoint is its address and its default or first port, and junk has none") {
    CHECK(host::endpoint_of_game_server(
              R"({"status": {"address": "a", "ports": [{"port": 1}, {"port": 2}]}})") ==
          net::Endpoint{"a", 1});
    for (const std::string junk :
         {"", "[]", "{}", R"({"status": 1})", R"({"status": {"address": "a", "ports": []}})",
          R"({"status": {"address": "a", "ports": [7]}})",
          R"({"status": {"address": "a", "ports": [{"port": 0}]}})",
          R"({"status": {"address": "fd00::1", "ports": [{"port": 1}]}})"}) {
        CHECK_FALSE_MESSAGE(host::endpoint_of_game_server(junk), junk);
    }
}

} // namespace
} // namespace skerry::test
