#pragma once

#include "shared/net/wire.hpp"

#include <algorithm>

namespace skerry::host {

/// Allows one event each `interval` on average, and up to `burst` at once after a lull.
class RateLimit {
public:
    constexpr RateLimit(net::Clock::duration interval, int burst) : interval_(interval), burst_(burst) {}

    constexpr bool allows(net::Time now) {
        const net::Time paid_until = std::max(paid_until_, now) + interval_;
        if (paid_until > now + interval_ * burst_) {
            return false;
        }
        paid_until_ = paid_until;
        return true;
    }

private:
    net::Clock::duration interval_;
    int burst_;
    net::Time paid_until_; ///< When the events so far would have ended, had they kept to the rate.
};

constexpr RateLimit per_second(int rate, int burst) {
    return {net::Clock::duration(std::chrono::seconds(1)) / rate, burst};
}

} // namespace skerry::host
