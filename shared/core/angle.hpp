#pragma once

#include "shared/core/vec.hpp"

#include <cstdint>

namespace skerry::core {

/// A direction or a width, in 65,536ths of a turn. 0 is +x, and a quarter turn is +y.
struct Angle {
    std::uint16_t turns = 0;

    static constexpr Angle from_degrees(double degrees) {
        return {
            static_cast<std::uint16_t>(divide_rounded(std::int64_t{thousandths(degrees)} * 65536, 360000))};
    }
    constexpr double degrees() const { return turns * 360.0 / 65536; }

    constexpr bool operator==(const Angle&) const = default;
    constexpr Angle operator+(Angle other) const { return {static_cast<std::uint16_t>(turns + other.turns)}; }
    constexpr Angle operator-(Angle other) const { return {static_cast<std::uint16_t>(turns - other.turns)}; }
};

constexpr Angle quarter_turn{16384};
constexpr Angle half_turn{32768};

/// Returns the shorter turn from `from` to `to`, in 65,536ths of a turn. A positive turn is to the left.
constexpr std::int32_t turn_between(Angle from, Angle to) {
    return static_cast<std::int16_t>((to - from).turns);
}

/// Returns whether `a` and `b` are no further apart than `limit`, which is at most half a turn.
constexpr bool within(Angle a, Angle b, Angle limit) {
    const std::int32_t turn = turn_between(a, b);
    return (turn < 0 ? -turn : turn) <= limit.turns;
}

constexpr Angle turned_toward(Angle from, Angle to, Angle limit) {
    if (within(from, to, limit)) {
        return to;
    }
    return turn_between(from, to) > 0 ? from + limit : from - limit;
}

/// Returns the vector that has this direction and length.
Vec2 along(Angle direction, Length distance);
/// Returns the direction of `v`, or 0 for the zero vector.
Angle angle_of(Vec2 v);

} // namespace skerry::core

namespace skerry {
using core::Angle;
}
