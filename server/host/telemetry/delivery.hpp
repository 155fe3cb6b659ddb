#pragma once

#include "shared/core/ids.hpp"
#include "shared/replica/pacing/staleness.hpp"

#include <vector>

namespace skerry::host {

/// How much the connected players are sent, and how fresh that keeps what they know of the enemies.
struct Delivery {
    struct Rate {
        Seat seat{};
        std::int64_t bytes_a_second = 0; ///< Whole IP packets, over the last 30 ticks.

        std::int64_t kbit_a_second() const { return (bytes_a_second * 8 + 999) / 1000; }
    };

    std::vector<Rate> rates;      ///< In order of seat.
    replica::Staleness staleness; ///< Of all the players together.
};

} // namespace skerry::host
