#pragma once

#include "shared/core/bytes.hpp"
#include "shared/core/clock.hpp"

#include <cstddef>

// The version, channels and sizes that both ends of a connection agree on.

namespace skerry::net {

using core::Time;

/// Raise this only for a change that cannot be made by adding a field.
constexpr std::uint32_t protocol_version = 2;
constexpr std::uint16_t default_port = 7440;

/// The values are ENet's channel numbers.
enum class Channel : std::uint8_t {
    control,     ///< Reliable: the handshake, refusals and goodbyes.
    reliable,    ///< The game's messages that must arrive, in order.
    unsequenced, ///< The game's messages that are not resent if they are lost.
};
constexpr std::size_t channel_count = 3;

/// No UDP payload is larger than this.
constexpr std::size_t max_datagram = 1200;
/// Sealing adds a counter and an authentication tag to each message.
constexpr std::size_t seal_overhead = 4 + 16;
/// The largest unsequenced plaintext. ENet silently makes a packet reliable above the MTU less 28 bytes.
constexpr std::size_t max_unsequenced_message = max_datagram - 28 - seal_overhead;
/// The largest reliable plaintext.
constexpr std::size_t max_reliable_message = 16384;

/// One of the game's messages, before it is sealed or after it is opened.
struct Message {
    Channel channel{};
    Bytes bytes; ///< A separate allocation, and therefore aligned for any FlatBuffer.
};

/// Totals since the connection began. The byte counts are of whole UDP payloads.
struct Statistics {
    Milliseconds round_trip{};
    Milliseconds round_trip_variance{};
    std::uint64_t bytes_sent = 0;
    std::uint64_t bytes_received = 0;
    /// How many unsequenced messages arrived, and how many were sent up to the newest that arrived.
    std::uint64_t unsequenced_received = 0;
    std::uint64_t unsequenced_expected = 0;
};

} // namespace skerry::net
