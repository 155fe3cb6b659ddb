#pragma once

#include "shared/core/ticks.hpp"
#include "shared/net/wire.hpp"

namespace skerry::host {

/// Says when each tick is due. A short hitch is made up by ticking early; a long one is written off, so an
/// overloaded server slows down instead of falling ever further behind.
class Pacer {
public:
    static constexpr auto period = net::Clock::duration(std::chrono::seconds(1)) / core::ticks_per_second;
    static constexpr auto max_debt = 8 * period;

    explicit Pacer(net::Time start) : due_(start) {}

    net::Time due() const { return due_; }

    /// Call it when a tick has ended. Gives the time that it wrote off.
    net::Clock::duration advance(net::Time now) {
        due_ += period;
        const net::Clock::duration debt = now - due_;
        if (debt <= max_debt) {
            return {};
        }
        due_ = now;
        return debt;
    }

private:
    net::Time due_;
};

} // namespace skerry::host
