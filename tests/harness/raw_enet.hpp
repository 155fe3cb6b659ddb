#pragma once

#include "shared/net/protocol.hpp"

#include <cstdint>
#include <optional>

// Builds ENet datagrams by hand, so that tests can send what ENet's own client never would.

namespace skerry::test {

/// The first datagram of a connection. Followed by nothing, it leaves the connection half open.
Bytes connect_datagram(std::uint32_t connect_id, std::uint32_t mtu = 1200, std::uint8_t own_peer = 0);

/// Where a fragment says that it lies.
struct FragmentPlace {
    std::uint32_t count = 0;
    std::uint32_t number = 0;
    std::uint32_t total = 0;
    std::uint32_t offset = 0;
};

/// Builds a datagram. It starts as a header, and each call appends a command.
struct RawDatagram {
    /// `recipient` is the session and the peer, as the other end asked to be called.
    explicit RawDatagram(std::uint16_t recipient);

    RawDatagram& acknowledge(std::uint8_t channel, std::uint16_t sequence, std::uint16_t sent_time);
    RawDatagram& ping(std::uint16_t sequence);
    RawDatagram& reliable(net::Channel channel, std::uint16_t sequence, ByteView data = {});
    RawDatagram& unreliable(net::Channel channel, std::uint16_t after, std::uint16_t sequence);
    RawDatagram& fragment(net::Channel channel, std::uint16_t first_sequence, const FragmentPlace& place,
                          ByteView data);

    Bytes bytes;
};

/// A listener's answer to a connect.
struct VerifyConnect {
    /// Returns nothing if the datagram is of any other kind.
    static std::optional<VerifyConnect> in(ByteView datagram);
    /// The datagram that completes the connection.
    RawDatagram acknowledgement() const;

    std::uint16_t recipient = 0;
    std::uint16_t sequence = 0;
    std::uint16_t sent_time = 0;
};

} // namespace skerry::test
