#pragma once

#include "shared/core/clock.hpp"
#include "shared/core/ticks.hpp"

namespace skerry::host {

struct Settings;

/// Runs the server until it is told to stop, and returns the exit status.
int serve(const Settings& settings);

/// Says when each tick is due. A short hitch is made up by ticking early; a long one is written off, so an
/// overloaded server slows down instead of falling ever further behind.
class Pacer {
public:
    static constexpr auto period = Clock::duration(std::chrono::seconds(1)) / core::ticks_per_second;
    static constexpr auto max_debt = 8 * period;

    explicit Pacer(core::Time start) : due_(start) {}

    core::Time due() const { return due_; }

    /// Call this when a tick has ended. It returns the time that it wrote off.
    Clock::duration advance(core::Time now) {
        due_ += period;
        const Clock::duration debt = now - due_;
        if (debt <= max_debt) {
            return {};
        }
        due_ = now;
        return debt;
    }

private:
    core::Time due_;
};

} // namespace skerry::host
