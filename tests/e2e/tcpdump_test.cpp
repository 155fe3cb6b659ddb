#include "client/link/capture/playback.hpp"
#include "client/link/capture/recording.hpp"
#include "tests/e2e/client_group.hpp"
#include "tests/e2e/importing.hpp"
#include "tests/support/skip.hpp"

#include <doctest/doctest.h>
#include <unistd.h>

#include <csignal>

namespace skerry::test {
namespace {

std::vector<std::string> tcpdump_for(std::uint16_t port) {
    std::vector<std::string> command{"/usr/bin/env", "tcpdump", "-i",    "lo", "-p",    "-s",
                                     "1400",         "-B",      "16384", "-c", "50000", "--immediate-mode",
                                     "-U",           "-w",      "-"};
    if (geteuid() == 0) {
        // If it changed user, it would no longer be ended with the test.
        command.insert(command.end(), {"-Z", "root"});
    }
    command.push_back("udp port " + std::to_string(port));
    return command;
}

TEST_CASE("what tcpdump saw of a bad link and a reconnect imports as exactly that client's own recording") {
    const TempDir dir;
    const Server server({"--seed", "1"});
    Relay relay(server.invite(), {.delay = 20ms, .jitter = 15ms, .loss = 0.1, .duplication = 0.1});
    net::JoinRequest request = request_for(relay.invite());
    request.key_log = *net::KeyLog::open(dir / "written");
    Process tcpdump(tcpdump_for(request.invite.endpoints.front().port));
    REQUIRE(eventually([&] { return contains(tcpdump.err(), "listening on") || !tcpdump.running(); }));
    if (!tcpdump.running()) {
        REQUIRE_MESSAGE(contains(tcpdump.err(), "permission"), tcpdump.err());
        skip("only root, or a tcpdump with CAP_NET_RAW, may capture packets");
        return;
    }

    const auto recording = *link::Recording::start(dir / "own.skcap");
    ClientGroup clients;
    const Client& client = clients.join(request, {}, recording.get());
    for (int connection = 0; connection < 2; ++connection) {
        relay.black_out(false);
        REQUIRE(clients.all_playing());
        REQUIRE(clients.play_for(client, one_second));
        relay.black_out(true);
        REQUIRE(clients.play_until([&] { return client.view().status == link::Status::reconnecting; }));
    }
    clients.drop_last();
    recording->finish();
    tcpdump.signal(SIGTERM);
    REQUIRE(tcpdump.wait() == 0);

    const Finished imported = import_from(dir, tcpdump.out(), read_file(dir / "written"));
    REQUIRE_MESSAGE(imported.status == 0, imported.err);
    CHECK_MESSAGE(imported.err.empty(), imported.err);
    const auto own = messages_in(dir / "own.skcap");
    CHECK(own.size() >= 2);
    CHECK((messages_in(dir / "out.skcap") == own));
    CHECK_FALSE(link::Playback::open(dir / "out.skcap")->view().enemies.empty());
}

} // namespace
} // namespace skerry::test
