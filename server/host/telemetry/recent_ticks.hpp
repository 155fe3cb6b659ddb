#pragma once

#include "shared/core/clock.hpp"
#include "shared/core/ticks.hpp"

#include <deque>
#include <vector>

namespace skerry::host {

/// Keeps the exact times of the last minute of ticks, since a histogram can only bound a percentile.
class RecentTicks {
public:
    struct Tick {
        std::chrono::microseconds took{};
        std::chrono::microseconds late{}; ///< How long after it was due it began.
    };

    static constexpr std::size_t most = std::size_t{60} * core::ticks_per_second;

    void add(Clock::duration took, Clock::duration late) {
        using std::chrono::microseconds;
        if (ticks_.size() == most) {
            ticks_.pop_front();
        }
        ticks_.push_back({std::chrono::ceil<microseconds>(took), std::chrono::ceil<microseconds>(late)});
    }

    /// The oldest comes first.
    const std::deque<Tick>& ticks() const { return ticks_; }

    /// Returns the least time that this percentage of the ticks took no longer than.
    std::chrono::microseconds percentile(std::size_t percent) const {
        if (ticks_.empty()) {
            return {};
        }
        std::vector<Tick> sorted(ticks_.begin(), ticks_.end());
        const auto nth = sorted.begin() + static_cast<std::ptrdiff_t>((sorted.size() * percent - 1) / 100);
        std::ranges::nth_element(sorted, nth, {}, &Tick::took);
        return nth->took;
    }

private:
    std::deque<Tick> ticks_;
};

} // namespace skerry::host
