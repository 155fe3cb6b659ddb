#pragma once

#include "client/link/view.hpp"

#include <deque>
#include <optional>

namespace skerry::link {

/// Chooses the tick to show: as recent as possible without running out of snapshot pages to interpolate to.
///
/// The newest tick received rises in steps, and the view must stay below it. So the clock takes a sample just
/// before each step, when the wait for a page was longest, and steers for a target line just under nearly all
/// recent samples. Jitter and loss both lower the samples, and a slow server flattens the line.
class ViewClock {
public:
    /// Notes that a page of this tick has arrived.
    void note_page(Ticks tick);
    void advance(Time now);

    bool running() const { return newest_.has_value(); }
    /// The tick to show never goes backwards, or past the newest tick received.
    double tick() const { return tick_; }
    /// Returns the server's speed as a fraction of real time, at most 1.
    double pace() const { return pace_; }
    /// Returns how far the view trails a typical page's arrival.
    Time delay() const { return delay_; }

private:
    struct Sample {
        Time time;
        Ticks tick;
    };

    void estimate_pace();
    void estimate_target(Time now);

    std::optional<Ticks> newest_;
    std::optional<Sample> last_advance_;
    std::deque<Sample> samples_;
    double pace_ = 1;
    double target_ = 0; ///< The tick that the view should be at now.
    double tick_ = 0;
    Time delay_{};
};

} // namespace skerry::link
