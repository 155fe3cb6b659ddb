#pragma once

#include "shared/core/angle.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <span>
#include <vector>

// Floating-point geometry for drawing. Nothing here reaches the simulation, except as an integer Angle.

namespace skerry::view {

constexpr float pi = std::numbers::pi_v<float>;
constexpr float full_turn = 2 * pi;

/// A position in pixels or in u (one tile). +y is down the screen, so a map appears as its file is written.
struct Point {
    float x = 0;
    float y = 0;

    constexpr bool operator==(const Point&) const = default;
    constexpr Point operator+(Point other) const { return {x + other.x, y + other.y}; }
    constexpr Point operator-(Point other) const { return {x - other.x, y - other.y}; }
    constexpr Point operator*(float factor) const { return {x * factor, y * factor}; }
    constexpr Point operator*(Point factors) const { return {x * factors.x, y * factors.y}; }
};

template <typename Number>
constexpr float real(Number number) {
    return static_cast<float>(number);
}
constexpr float in_u(Length length) {
    return real(length) / one_u;
}
constexpr Point in_u(Vec2 v) {
    return {in_u(v.x), in_u(v.y)};
}
constexpr float radians(Angle angle) {
    return real(angle.turns) * full_turn / 65536;
}

constexpr float dot(Point a, Point b) {
    return a.x * b.x + a.y * b.y;
}
constexpr float cross(Point a, Point b) {
    return a.x * b.y - a.y * b.x;
}
constexpr Point left_of(Point v) {
    return {-v.y, v.x};
}
inline float length(Point v) {
    return std::sqrt(dot(v, v));
}
inline Point polar(float angle, float distance = 1) {
    return {std::cos(angle) * distance, std::sin(angle) * distance};
}
inline float bearing(Point v) {
    return std::atan2(v.y, v.x);
}
inline Angle angle_of(Point v) {
    return {static_cast<std::uint16_t>(std::lround(bearing(v) * 65536 / full_turn))};
}

/// Returns `part / whole`, clamped to between 0 and 1. If `whole` is 0, the result is 1.
constexpr float fraction(float part, float whole) {
    return whole > 0 ? std::clamp(part / whole, 0.0F, 1.0F) : 1.0F;
}

/// Eases from 0 to 1, starting fast and coming to rest.
constexpr float eased(float part) {
    return 1 - (1 - part) * (1 - part);
}

constexpr Point between(Point from, Point to, float part) {
    return from + (to - from) * part;
}

/// Returns the vector of length 1 in the same direction, or zero for zero.
inline Point unit(Point v) {
    const float span = length(v);
    return span > 0 ? v * (1 / span) : Point{};
}

/// Returns how far through its present cycle something is after that many, from 0 to 1.
inline float cycle_part(double cycles) {
    return real(cycles - std::floor(cycles));
}

/// Returns the sine after that many cycles. The argument is a double to stay smooth after days of play.
inline float wave(double cycles) {
    return std::sin(cycle_part(cycles) * full_turn);
}

struct Box {
    Point min;
    Point max;

    static constexpr Box about(Point centre, Point half) { return {centre - half, centre + half}; }
    static constexpr Box sized(Point corner, Point size) { return {corner, corner + size}; }
    constexpr Point size() const { return max - min; }
    constexpr Point centre() const { return (min + max) * 0.5F; }
    constexpr Box grown(float by) const { return {min - Point{by, by}, max + Point{by, by}}; }
    constexpr Box moved(Point by) const { return {min + by, max + by}; }
    constexpr bool holds(Point p) const {
        return min.x <= p.x && p.x <= max.x && min.y <= p.y && p.y <= max.y;
    }
    constexpr bool overlaps(Box other) const {
        return min.x < other.max.x && other.min.x < max.x && min.y < other.max.y && other.min.y < max.y;
    }
};

using Polygon = std::vector<Point>;

/// Returns the part of the polygon where `dot(point, direction) <= limit`.
Polygon clipped(std::span<const Point> polygon, Point direction, float limit);

/// Returns three corners for each triangle. Either winding works, and a self-crossing polygon roughly does.
std::vector<Point> triangulate(Polygon polygon);

/// Returns the mean of the corners, which lies inside a convex polygon.
Point middle_of(std::span<const Point> polygon);

} // namespace skerry::view
