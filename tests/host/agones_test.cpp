#include "server/host/agones/agones.hpp"
#include "tests/host/answers.hpp"
#include "tests/host/fake_sidecar.hpp"
#include "tests/host/hosted_game.hpp"
#include "tests/support/skip.hpp"

#include <sys/ptrace.h>
#include <sys/wait.h>

namespace skerry::test {
namespace {

/// A server under Agones. Its guests come by loopback, and nothing looks up the address that it publishes.
struct AgonesPod {
    explicit AgonesPod(const std::vector<std::string>& options = {})
        : hosted(on_islet(options), {"env", sidecar.variable()}) {
        hosted.invite = hosted.server.local_invite();
    }

    bool hears(const std::string& call, std::size_t times = 1) {
        return hosted.until([&] { return sidecar.count(call) >= times; });
    }
    /// Time enough for the server to have made any call that it was about to.
    bool hears_more_health() { return hears("POST /health", sidecar.count("POST /health") + 2); }
    std::string published() const { return sidecar.state().annotations["agones.dev/sdk-invite"]; }

    FakeSidecar sidecar;
    LiveGame hosted;
};

TEST_CASE("under Agones a server publishes its invite, is ready, ends its used session, and awaits SIGTERM") {
    AgonesPod pod({"--agones-linger", "0"});
    pod.sidecar.start();
    REQUIRE(pod.hears("POST /ready"));
    const std::vector<std::string> calls = pod.sidecar.state().calls;
    CHECK(std::ranges::find(calls, "PUT /metadata/annotation") < std::ranges::find(calls, "POST /ready"));
    CHECK(pod.published().starts_with("skerry://node.example:7777/" +
                                      net::parse_invite(pod.hosted.invite)->secret.text()));
    CHECK(json_of(pod.hosted.admin({"--json", "invite"}))["invite"] == pod.published());
    REQUIRE(pod.hears_more_health());

    Guest& guest = pod.hosted.join();
    const std::string rotated = json_of(pod.hosted.admin({"--json", "rotate-invite"}))["invite"];
    CHECK(pod.hosted.until([&] { return pod.published() == rotated; }));
    CHECK(pod.sidecar.count("POST /shutdown") == 0);

    guest.connection.quit();
    REQUIRE(pod.hears("POST /shutdown"));
    REQUIRE(pod.hears_more_health());
    CHECK(pod.sidecar.count("POST /ready") == 1);
    CHECK(pod.sidecar.count("POST /shutdown") == 1);
    CHECK(pod.hosted.server.stop() == 0);
}

TEST_CASE("a session that is empty for less than its linger goes on, and a given public address wins") {
    AgonesPod pod({"--agones-linger", "600", "--public-address", "play.example"});
    pod.sidecar.start();
    pod.hosted.join().connection.quit();
    REQUIRE(pod.hears("POST /ready"));
    REQUIRE(pod.hears_more_health());
    CHECK(pod.sidecar.count("POST /shutdown") == 0);
    CHECK(pod.published().starts_with("skerry://play.example:7777/"));
}

TEST_CASE(
    "a sidecar that is late, fails or hangs delays no game, and each call is retried until it is made") {
    AgonesPod pod({"--agones-linger", "0"});
    REQUIRE(pod.hosted.server.logs("GET /gameserver failed (Connection refused)"));
    Guest& guest = pod.hosted.join();
    pod.sidecar.change([](FakeSidecar::State& state) {
        state.failures = {{"GET /gameserver", 2},
                          {"PUT /metadata/annotation", 2},
                          {"POST /ready", 3},
                          {"POST /health", 1},
                          {"POST /shutdown", 2}};
        state.silences = {{"PUT /metadata/annotation", 1}};
    });
    pod.sidecar.start();
    pod.hosted.harvest(guest);
    REQUIRE(pod.hears("POST /ready"));
    CHECK(pod.published().starts_with("skerry://node.example:7777/"));
    guest.connection.quit();
    CHECK(pod.hears("POST /shutdown"));

    CHECK(pod.hosted.server.logs("POST /shutdown has succeeded"));
    const std::string log = pod.hosted.server.log();
    CHECK(contains(log, "POST /ready failed (HTTP status 503)"));
    CHECK(log.find("POST /ready failed") == log.rfind("POST /ready failed"));
}

TEST_CASE("a server that a player joins directly marks itself allocated, until the GameServer shows it") {
    AgonesPod pod;
    pod.sidecar.change([](FakeSidecar::State& state) { state.without_effect = {"POST /allocate"}; });
    pod.sidecar.start();
    REQUIRE(pod.hears("POST /ready"));
    REQUIRE(pod.hears_more_health());
    CHECK(pod.sidecar.count("POST /allocate") == 0);

    pod.hosted.join();
    REQUIRE(pod.hears("POST /allocate"));
    pod.sidecar.change([](FakeSidecar::State& state) { state.without_effect = {}; });
    REQUIRE(pod.hosted.until([&] { return pod.sidecar.state().phase == "Allocated"; }));
    const std::size_t asked = pod.sidecar.count("POST /allocate");
    REQUIRE(pod.hears_more_health());
    CHECK(pod.sidecar.count("POST /allocate") == asked);
}

TEST_CASE("a server that was joined before it was ready ends up allocated, and is not put back on offer") {
    AgonesPod pod;
    pod.hosted.join();
    pod.sidecar.start();
    REQUIRE(pod.hears("POST /allocate"));
    REQUIRE(pod.hears_more_health());
    CHECK(pod.sidecar.state().phase == "Allocated");
}

TEST_CASE("a server that starts in an allocated GameServer publishes its invite and leaves the state alone") {
    AgonesPod pod;
    pod.sidecar.change([](FakeSidecar::State& state) { state.phase = "Allocated"; });
    pod.sidecar.start();
    pod.hosted.join();
    REQUIRE(pod.hears("PUT /metadata/annotation"));
    REQUIRE(pod.hears_more_health());
    CHECK(pod.sidecar.count("POST /ready") == 0);
    CHECK(pod.sidecar.count("POST /allocate") == 0);
}

TEST_CASE("once a server has decided to ask for shutdown it admits nobody, even before Agones has heard") {
    AgonesPod pod({"--agones-linger", "0"});
    pod.sidecar.change([](FakeSidecar::State& state) { state.failures = {{"POST /shutdown", 1'000'000}}; });
    pod.sidecar.start();
    pod.hosted.join().connection.quit();
    REQUIRE(pod.hosted.server.logs("POST /shutdown failed"));
    const Guest& late = pod.hosted.call();
    REQUIRE(pod.hosted.until([&] { return late.connection.joined() || late.connection.ending(); }));
    REQUIRE_FALSE(late.connection.joined());
    CHECK(late.connection.ending()->reason == net::EndReason::stopping);

    pod.sidecar.change([](FakeSidecar::State& state) { state.failures = {}; });
    REQUIRE(pod.hears("POST /shutdown"));
    REQUIRE(pod.hears_more_health());
    CHECK(pod.sidecar.state().phase == "Shutdown");
}

TEST_CASE("a server is not ready until the GameServer shows its invite, and not an earlier one") {
    AgonesPod pod;
    pod.sidecar.change([](FakeSidecar::State& state) {
        state.annotations["agones.dev/sdk-invite"] = "skerry://node.example:7777/earlier";
        state.without_effect = {"PUT /metadata/annotation"};
    });
    pod.sidecar.start();
    REQUIRE(pod.hears("PUT /metadata/annotation"));
    REQUIRE(pod.hears_more_health());
    REQUIRE(pod.sidecar.count("POST /ready") == 0);
    pod.sidecar.change([](FakeSidecar::State& state) { state.without_effect = {}; });
    REQUIRE(pod.hears("POST /ready"));
    CHECK(json_of(pod.hosted.admin({"--json", "invite"}))["invite"] == pod.published());
}

TEST_CASE("with no address from Agones a server says so, and is ready once it has one and has published it") {
    AgonesPod pod;
    pod.sidecar.change([](FakeSidecar::State& state) { state.address = ""; });
    pod.sidecar.start();
    CHECK(pod.hosted.server.logs("the GameServer has no IPv4 address"));
    REQUIRE(pod.hears_more_health());
    CHECK(pod.sidecar.count("POST /ready") == 0);
    CHECK(pod.published().empty());
    pod.sidecar.change([](FakeSidecar::State& state) { state.address = "127.0.0.1"; });
    REQUIRE(pod.hears("POST /ready"));
    CHECK(pod.published().starts_with("skerry://127.0.0.1:7777/"));
}

TEST_CASE(
    "on an IPv6 node the invite has the node's other address, or else the server says why it has none") {
    const auto on_ipv6 = [](FakeSidecar::State& state) {
        state.address = "2001:db8::1";
        state.addresses = {{"ExternalIP", state.address}, {"Hostname", "node-1"}, {"PodIP", "192.0.2.9"}};
    };
    AgonesPod pod;
    pod.sidecar.change(on_ipv6);
    pod.sidecar.start();
    REQUIRE(pod.hosted.server.logs("cannot become ready: its node's address is 2001:db8::1"));
    REQUIRE(pod.hears_more_health());
    CHECK(pod.sidecar.count("POST /ready") == 0);
    pod.sidecar.change([](FakeSidecar::State& state) {
        state.addresses.insert(state.addresses.end(),
                               {{"InternalIP", "192.0.2.2"}, {"ExternalIP", "192.0.2.1"}});
    });
    REQUIRE(pod.hears("POST /ready"));
    CHECK(pod.published().starts_with("skerry://192.0.2.1:7777/"));

    AgonesPod named({"--public-address", "play.example"});
    named.sidecar.change(on_ipv6);
    named.sidecar.start();
    REQUIRE(named.hears("POST /ready"));
    CHECK(named.published().starts_with("skerry://play.example:7777/"));
}

TEST_CASE("while the loop stalls, Agones hears of no health and the health command fails") {
    AgonesPod pod;
    pod.sidecar.start();
    REQUIRE(pod.hears("POST /ready"));
    // Unlike a signal, tracing stops the loop's thread alone, and the other threads run on.
    const int loop = pod.hosted.server.process().id();
    if (skipped_unless(ptrace(PTRACE_SEIZE, loop, nullptr, nullptr) == 0, "a child may not be traced here")) {
        return;
    }
    REQUIRE(ptrace(PTRACE_INTERRUPT, loop, nullptr, nullptr) == 0);
    REQUIRE(waitpid(loop, nullptr, 0) == loop);
    REQUIRE(pod.hosted.server.logs("the loop has stalled"));
    CHECK(pod.hosted.server.health("0.5").status == 1);
    const std::size_t heard = pod.sidecar.count("POST /health");
    CHECK(pod.hosted.server.health("2.5").status == 1);
    CHECK(pod.sidecar.count("POST /health") == heard);

    REQUIRE(ptrace(PTRACE_DETACH, loop, nullptr, nullptr) == 0);
    CHECK(pod.hears("POST /health", heard + 1));
}

TEST_CASE("a GameServer's endpoint is its address and its default or first port, and junk has none") {
    const host::GameServer plain =
        host::parse_game_server(R"({"status": {"address": "a", "ports": [{"port": 1}, {"port": 2}]}})");
    CHECK(plain.usable_host == "a");
    CHECK(plain.port == 1);
    for (const std::string junk :
         {"", "[]", "{}", R"({"status": 1})", R"({"status": {"address": "a", "ports": []}})",
          R"({"status": {"address": "a", "ports": [7]}})",
          R"({"status": {"address": "a", "ports": [{"port": 0}]}})",
          R"({"status": {"address": "a", "ports": [{"port": 65536}]}})",
          R"({"status": {"addresses": [7, {"type": "ExternalIP"}], "ports": [{"port": 1}]}})",
          R"({"status": {"address": "fd00::1", "ports": [{"port": 1}]}})"}) {
        const host::GameServer parsed = host::parse_game_server(junk);
        CHECK_MESSAGE((parsed.usable_host.empty() || parsed.port == 0), junk);
    }
}

} // namespace
} // namespace skerry::test
