#pragma once

#include "shared/core/angle.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

// Only the picture uses floating point. Nothing here reaches the simulation except as a whole Angle.

namespace skerry::view {

constexpr float pi = std::numbers::pi_v<float>;
constexpr float full_turn = 2 * pi;

/// In u or in pixels, with +y down the screen, so that a map appears as its file is written.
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

/// `part / whole`, kept from 0 to 1. All of nothing is 1.
constexpr float share(float part, float whole) {
    return whole > 0 ? std::clamp(part / whole, 0.0F, 1.0F) : 1.0F;
}

/// A sine wave of that many cycles. Taking them as a double keeps it smooth after days of play.
inline float wave(double cycles) {
    return std::sin(real(cycles - std::floor(cycles)) * full_turn);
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
};

} // namespace skerry::view
