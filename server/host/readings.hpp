#pragma once

#include "server/host/pacer.hpp"
#include "shared/net/ending.hpp"

#include <algorithm>
#include <array>

// What a server measures of itself. Every count is since it started.

namespace skerry::host {

/// How long whole ticks took: receiving, the step, encoding and sending.
struct TickTimes {
    /// In microseconds. They are closest around 16 ms, which is half of a tick's time.
    static constexpr auto bounds =
        std::to_array<std::int64_t>({250,   500,   1000,  2000,  3000,  4000,  6000,  8000,  10000,  12000,
                                     14000, 15000, 16000, 18000, 20000, 25000, 33333, 50000, 100000, 250000});

    /// For each bound, the ticks within it and past the one before; and last, those past them all.
    std::array<std::uint64_t, bounds.size() + 1> counts{};
    std::uint64_t count = 0;
    std::uint64_t overruns = 0; ///< Ticks that took longer than a tick lasts.
    net::Clock::duration total{};
    net::Clock::duration written_off{}; ///< By how much the game has slowed down.

    void add(net::Clock::duration took) {
        const std::int64_t microseconds = std::chrono::ceil<std::chrono::microseconds>(took).count();
        ++counts.at(std::ranges::lower_bound(bounds, microseconds) - bounds.begin());
        ++count;
        overruns += took > Pacer::period ? 1 : 0;
        total += took;
    }
};

struct Traffic {
    std::uint64_t bytes_sent = 0; ///< Of whole UDP payloads.
    std::uint64_t bytes_received = 0;
    /// Clients' unsequenced messages that arrived, and how many they had sent by the newest of them.
    std::uint64_t unsequenced_received = 0;
    std::uint64_t unsequenced_expected = 0;
    /// By reason.
    std::array<std::uint64_t, index_of(net::EndReason::over_limit) + 1> refusals{};
};

struct Readings {
    TickTimes ticks;
    Traffic traffic;
    std::size_t enemies = 0; ///< Living.
    std::size_t players = 0; ///< In the world.
    std::size_t held_seats = 0;
    std::size_t seats = 0;
    bool paused = true;
    bool all_saved = true;
    std::string storage_problem; ///< Empty while all is well.
    std::uint64_t disk_free_bytes = 0;
};

inline double seconds_in(net::Clock::duration time) {
    return std::chrono::duration<double>(time).count();
}

} // namespace skerry::host
