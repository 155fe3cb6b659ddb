#pragma once

#include "shared/core/angle.hpp"

#include <algorithm>

// Fractions of the way between two ticks. Only the picture uses floating point; nothing that is sent does.

namespace skerry::link {

/// Rounded toward zero, so that repeated shrinking ends at nothing. The clamp keeps the conversion defined.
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
/// The short way round.
inline Angle blend(Angle from, Angle to, double share) {
    return from + Angle{static_cast<std::uint16_t>(times(turn_between(from, to), share))};
}

} // namespace skerry::link
