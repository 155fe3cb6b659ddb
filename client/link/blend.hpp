#pragma once

#include "shared/core/angle.hpp"

#include <algorithm>

// Only what is drawn uses floating point, and nothing that is sent does.

namespace skerry::link {

/// Scales a length, rounding toward zero so that repeated shrinking ends at 0. The clamp avoids overflow.
inline Length times(Length length, double factor) {
    return static_cast<Length>(std::clamp(length * factor, -1e8, 1e8));
}
inline Vec2 times(Vec2 v, double factor) {
    return {times(v.x, factor), times(v.y, factor)};
}

inline Length blend(Length from, Length to, double share) {
    return from + times(to - from, share);
}
inline Vec2 blend(Vec2 from, Vec2 to, double share) {
    return from + times(to - from, share);
}
/// Turns the shorter way round.
inline Angle blend(Angle from, Angle to, double share) {
    return from + Angle{static_cast<std::uint16_t>(times(turn_between(from, to), share))};
}

/// The interval between two known states, and how far through that interval the view is.
class Segment {
public:
    Segment(double from, double to, double now)
        : share_((now - from) / (to - from)), ticks_(std::max(to - from, 1.0)) {}

    double share() const { return share_; }
    bool can_walk(Vec2 offset) const { return within(offset, {}, times(longest_step, ticks_)); }
    Vec2 velocity(Vec2 offset) const { return times(offset, 1 / ticks_); }

private:
    /// A body that moves further than this in a tick was teleported, like a player who wakes at home.
    static constexpr Length longest_step = 2 * one_u;

    double share_;
    double ticks_;
};

} // namespace skerry::link
