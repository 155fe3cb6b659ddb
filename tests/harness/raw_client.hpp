#pragma once

#include "tests/harness/raw_enet.hpp"
#include "tests/harness/udp_socket.hpp"

#include <functional>
#include <vector>

namespace skerry::test {

/// Connects to a listener on loopback as ENet would, and then sends only what a test makes by hand.
class RawClient {
public:
    /// `pump` is called while waiting, so that a listener in the test's own process can run.
    explicit RawClient(std::uint16_t port, std::function<void()> pump = [] {}, std::uint8_t host = 1);

    /// Sends a connect, and waits for the answer.
    VerifyConnect send_connect(std::uint8_t own_peer = 0);
    void connect(std::uint8_t own_peer = 0) { send(send_connect(own_peer).acknowledgement()); }

    /// Returns an empty datagram addressed to the latest connection.
    RawDatagram datagram() const { return RawDatagram(recipient_); }
    void send(const RawDatagram& datagram) const { socket.send(port_, datagram.bytes); }
    /// Takes in what has arrived, and acknowledges none of it.
    void listen();

    const UdpSocket socket;
    std::size_t acknowledged = 0; ///< How many commands on the game's channels the listener has acknowledged.
    std::vector<Bytes> packets;   ///< The unfragmented reliable packets received, including resends.

private:
    std::uint16_t port_;
    std::function<void()> pump_;
    std::uint32_t connects_ = 0;
    std::uint16_t recipient_ = 0;
};

} // namespace skerry::test
