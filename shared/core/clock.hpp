#pragma once

#include <algorithm>
#include <chrono>

namespace skerry::core {

/// Code that needs the time is given it by its caller, so that a test can supply its own.
using Clock = std::chrono::steady_clock;
using Time = Clock::time_point;
using Milliseconds = std::chrono::milliseconds;

/// Allows one event each `interval` on average, and up to `burst` at once after a lull.
class RateLimit {
public:
    constexpr RateLimit(Clock::duration interval, int burst) : interval_(interval), burst_(burst) {}

    constexpr bool allows(Time now) {
        const Time paid_until = std::max(paid_until_, now) + interval_;
        if (paid_until > now + interval_ * burst_) {
            return false;
        }
        paid_until_ = paid_until;
        return true;
    }

private:
    Clock::duration interval_;
    int burst_;
    Time paid_until_; ///< When the events so far would have ended, had they kept to the rate.
};

constexpr RateLimit per_second(int rate, int burst) {
    return {Clock::duration(std::chrono::seconds(1)) / rate, burst};
}

} // namespace skerry::core

namespace skerry {
using core::Clock;
using core::Milliseconds;
} // namespace skerry
