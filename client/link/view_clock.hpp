#pragma once

#include "client/link/view.hpp"

#include <deque>
#include <optional>

namespace skerry::link {

/// Chooses the moment to show: as recent as it can be without running out of pages.
///
/// The newest tick heard rises in steps, and the view must stay beneath it. So the clock notes the foot of
/// each step, where pages had been missing longest, and steers for a line just under nearly all the recent
/// feet. Jitter and loss both lower the feet, and a slow server flattens the line.
class ViewClock {
public:
    /// A page of this tick has arrived.
    void hear(Ticks tick);
    void advance(Time now);

    bool running() const { return newest_.has_value(); }
    /// Never goes backwards, or past the newest tick heard.
    double tick() const { return tick_; }
    /// The server's speed, at most 1.
    double pace() const { return pace_; }
    /// How far the view trails a typical page's arrival.
    Time delay() const { return delay_; }

private:
    struct Foot {
        Time time;
        Ticks tick;
    };

    void estimate_pace();
    void estimate_line(Time now);

    std::optional<Ticks> newest_;
    std::optional<Foot> last_advance_;
    std::deque<Foot> feet_;
    double pace_ = 1;
    double line_ = 0; ///< Where the view should be now.
    double tick_ = 0;
    Time delay_{};
};

} // namespace skerry::link
