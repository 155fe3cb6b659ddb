#pragma once

#include "shared/core/ratio.hpp"
#include "shared/core/ticks.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstdlib>

namespace skerry::core {

/// Lengths are in thousandths of a u, so that distances in data files are exact. One u is one tile.
using Length = std::int32_t;
constexpr Length one_u = 1000;

constexpr Length from_u(double u) {
    return thousandths(u);
}
constexpr double to_u(Length length) {
    return static_cast<double>(length) / one_u;
}

struct Speed {
    Length per_second = 0;

    constexpr Length per_tick() const { return divide_rounded(per_second, ticks_per_second); }
    constexpr Speed operator*(Ratio ratio) const { return {ratio.of(per_second)}; }
    constexpr bool operator==(const Speed&) const = default;
};

struct Vec2 {
    Length x = 0;
    Length y = 0;

    constexpr bool operator==(const Vec2&) const = default;
    constexpr Vec2 operator+(Vec2 other) const { return {x + other.x, y + other.y}; }
    constexpr Vec2 operator-(Vec2 other) const { return {x - other.x, y - other.y}; }
    constexpr Vec2 operator-() const { return {-x, -y}; }
    constexpr Vec2& operator+=(Vec2 other) { return *this = *this + other; }
};

constexpr std::int64_t squared(Length length) {
    return std::int64_t{length} * length;
}
constexpr std::int64_t dot(Vec2 a, Vec2 b) {
    return std::int64_t{a.x} * b.x + std::int64_t{a.y} * b.y;
}
/// The result is positive when `b` lies to the left of `a`, which is the side of greater angles.
constexpr std::int64_t cross(Vec2 a, Vec2 b) {
    return std::int64_t{a.x} * b.y - std::int64_t{a.y} * b.x;
}
/// Returns `v` turned a quarter turn to the left.
constexpr Vec2 left_of(Vec2 v) {
    return {-v.y, v.x};
}
constexpr bool within(Vec2 a, Vec2 b, Length distance) {
    return dot(a - b, a - b) <= squared(distance);
}
constexpr Vec2 scaled(Vec2 v, std::int64_t numerator, std::int64_t denominator) {
    return {divide_rounded(v.x * numerator, denominator), divide_rounded(v.y * numerator, denominator)};
}
constexpr int sign(std::int64_t value) {
    return static_cast<int>(value > 0) - static_cast<int>(value < 0);
}

/// The length is rounded down.
inline Length length(Vec2 v) {
    // IEEE 754 fixes a square root's every bit, unlike a sine's, and below 2^52 its whole part is exact.
    return static_cast<Length>(std::sqrt(static_cast<double>(dot(v, v))));
}

/// Scales `v` to the wanted length. The zero vector stays zero.
inline Vec2 with_length(Vec2 v, Length wanted) {
    // A short vector's length is too coarse to divide by: (1, 1) would pass for a unit vector.
    if (std::abs(v.x) + std::abs(v.y) < one_u) {
        v = {v.x * one_u, v.y * one_u};
    }
    const Length now = length(v);
    return now == 0 ? Vec2{} : scaled(v, wanted, now);
}

/// Shortens `v` if it is longer than `limit`.
inline Vec2 clamped(Vec2 v, Length limit) {
    return dot(v, v) <= squared(limit) ? v : with_length(v, limit);
}

/// Returns how far `point` lies outside the square at `centre`, on each axis.
inline Vec2 edge_gap(Vec2 centre, Length half_size, Vec2 point) {
    return {std::max(0, std::abs(point.x - centre.x) - half_size),
            std::max(0, std::abs(point.y - centre.y) - half_size)};
}

/// Returns the distance from the edge of the square at `centre` to `point`, or zero inside the square.
inline Length edge_distance(Vec2 centre, Length half_size, Vec2 point) {
    return length(edge_gap(centre, half_size, point));
}

} // namespace skerry::core

namespace skerry {
using core::Length;
using core::one_u;
using core::Speed;
using core::Vec2;
} // namespace skerry
