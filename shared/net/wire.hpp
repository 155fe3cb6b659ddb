#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

// The terms and sizes that both ends of a connection agree on.

namespace skerry::net {

/// Rises only when an added field cannot do the job.
constexpr std::uint32_t protocol_version = 2;
constexpr std::uint16_t default_port = 7440;

using Bytes = std::vector<std::uint8_t>;
using ByteView = std::span<const std::uint8_t>;

/// The caller supplies the time, so a test can supply its own.
using Clock = std::chrono::steady_clock;
using Time = Clock::time_point;
using Milliseconds = std::chrono::milliseconds;

/// The values are ENet's channel numbers.
enum class Channel : std::uint8_t {
    control,     ///< Reliable: the handshake, refusals and goodbyes.
    reliable,    ///< The game's messages that must arrive, in order.
    unsequenced, ///< The game's messages that are never sent twice.
};
constexpr std::size_t channel_count = 3;

/// No UDP payload is larger.
constexpr std::size_t max_datagram = 1200;
/// A message's counter and its authentication tag.
constexpr std::size_t seal_overhead = 4 + 16;
/// The largest unsequenced plaintext. ENet silently makes a packet reliable above the MTU less 28 bytes.
constexpr std::size_t max_unsequenced_message = max_datagram - 28 - seal_overhead;
/// The largest reliable plaintext.
constexpr std::size_t max_reliable_message = 16384;

struct Message {
    Channel channel{};
    Bytes bytes; ///< An allocation of its own, and so aligned for any FlatBuffer.
};

/// Since the connection began. Bytes are whole UDP payloads.
struct Statistics {
    Milliseconds round_trip{};
    Milliseconds round_trip_variance{};
    std::uint64_t bytes_sent = 0;
    std::uint64_t bytes_received = 0;
    /// Unsequenced messages that arrived, and how many the other end had sent by the newest of them.
    std::uint64_t unsequenced_received = 0;
    std::uint64_t unsequenced_expected = 0;
};

} // namespace skerry::net
