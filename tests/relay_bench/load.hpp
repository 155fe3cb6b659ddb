#pragma once

#include "shared/net/address.hpp"

#include <chrono>
#include <vector>

namespace skerry::relay_bench {

/// One host, and what it sends to each of its players on each tick.
struct Game {
    int players = 0;
    int datagrams = 0;
    std::size_t datagram_size = 0;
};

struct Trips {
    std::size_t sent = 0;
    std::size_t bytes = 0;
    /// For each datagram that arrived, the time from before it was sent until the kernel had it ready.
    std::vector<std::chrono::nanoseconds> times;
};

enum class Way : std::uint8_t { direct, relayed };

/// Registers the games' hosts and players with the relay, and then plays their traffic by the given way. It
/// throws if the relay does not take them all.
Trips play(const std::vector<Game>& games, const net::Address& relay, Way way, int seconds);

} // namespace skerry::relay_bench
