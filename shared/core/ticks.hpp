#pragma once

#include <compare>
#include <cstdint>

namespace skerry::core {

constexpr std::int32_t ticks_per_second = 30;

/// A span of simulation time, or a moment as the span since the world began.
struct Ticks {
    std::int32_t count = 0;

    /// Rounds to the nearest tick, with halves going away from zero.
    static constexpr Ticks from_seconds(double seconds) {
        const double halves = seconds * 2 * ticks_per_second;
        const auto whole_halves = static_cast<std::int64_t>((halves < 0 ? -halves : halves) + 1e-6);
        const auto rounded = static_cast<std::int32_t>((whole_halves + 1) / 2);
        return {halves < 0 ? -rounded : rounded};
    }
    constexpr double seconds() const { return static_cast<double>(count) / ticks_per_second; }

    constexpr bool operator==(const Ticks&) const = default;
    constexpr std::strong_ordering operator<=>(const Ticks& other) const { return count <=> other.count; }
    constexpr Ticks operator+(Ticks other) const { return {count + other.count}; }
    constexpr Ticks operator-(Ticks other) const { return {count - other.count}; }
    constexpr Ticks operator*(std::int32_t factor) const { return {count * factor}; }
    constexpr Ticks& operator+=(Ticks other) { return *this = *this + other; }
    constexpr Ticks& operator-=(Ticks other) { return *this = *this - other; }
};

constexpr Ticks one_tick{1};
constexpr Ticks one_second{ticks_per_second};

} // namespace skerry::core

namespace skerry {
using core::one_second;
using core::one_tick;
using core::Ticks;
} // namespace skerry
