#include "tests/harness/raw_enet.hpp"
#include "tests/harness/relay.hpp"
#include "tests/harness/server.hpp"
#include "tests/harness/udp_socket.hpp"

#include <doctest/doctest.h>

#include <thread>

namespace skerry::test {
namespace {

/// Sends 20,000 connects a second, for a minute at most.
void flood_with_connects(const std::stop_token& stop, std::uint16_t port) {
    const UdpSocket socket;
    core::Time due = Clock::now();
    for (std::uint32_t id = 1; id <= 1'200'000 && !stop.stop_requested(); ++id) {
        socket.send(port, connect_datagram(id));
        if (id % 20 == 0) {
            // A sender that a busy machine has held up does not make up for it in a burst.
            due = std::max(due + Milliseconds(1), Clock::now() - Milliseconds(5));
            std::this_thread::sleep_until(due);
        }
    }
}

TEST_CASE(
    "friends with a 120 ms round trip get in through 20,000 connects a second, and the log tells of it") {
    const Server server;
    const Relay relay(server.invite(), {.delay = Milliseconds(60)});
    const core::Time start = Clock::now();
    const std::jthread flooder(flood_with_connects, server.port());
    const Finished friends = run({program("skerry-bot"), relay.invite(), "--count", "3", "--seconds", "2"});
    CHECK_MESSAGE(friends.status == 0, friends.err);
    REQUIRE(server.logs("a flood of"));

    const std::string log = server.log();
    CHECK((log.find("a flood of") == log.rfind("a flood of") ||
           Clock::now() - start > std::chrono::minutes(1)));
}

} // namespace
} // namespace skerry::test
