#pragma once

#include "shared/net/wire.hpp"

#include <cstdint>
#include <optional>

// ENet datagrams made by hand, for what its own client would never send.

namespace skerry::test {

/// The first datagram of a connection. Followed by nothing, it leaves the connection half open.
net::Bytes connect_datagram(std::uint32_t connect_id, std::uint32_t mtu = 1200, std::uint8_t own_peer = 0);

/// Where a fragment says that it lies.
struct FragmentPlace {
    std::uint32_t count = 0;
    std::uint32_t number = 0;
    std::uint32_t total = 0;
    std::uint32_t offset = 0;
};

/// A header, to which each call adds a command.
struct RawDatagram {
    /// `recipient` is the session and the peer, as the other end asked to be called.
    explicit RawDatagram(std::uint16_t recipient);

    RawDatagram& acknowledge(std::uint8_t channel, std::uint16_t sequence, std::uint16_t sent_time);
    RawDatagram& ping(std::uint16_t sequence);
    RawDatagram& reliable(net::Channel channel, std::uint16_t sequence, net::ByteView data = {});
    RawDatagram& unreliable(net::Channel channel, std::uint16_t after, std::uint16_t sequence);
    RawDatagram& fragment(net::Channel channel, std::uint16_t first_sequence, const FragmentPlace& place,
                          net::ByteView data);

    net::Bytes bytes;
};

/// A listener's answer to a connect.
struct Verification {
    /// Absent if the datagram is anything else.
    static std::optional<Verification> in(net::ByteView datagram);
    /// The datagram that completes the connection.
    RawDatagram acknowledgement() const;

    std::uint16_t recipient = 0;
    std::uint16_t sequence = 0;
    std::uint16_t sent_time = 0;
};

} // namespace skerry::test
