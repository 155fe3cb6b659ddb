#pragma once

#include <compare>
#include <cstdint>

namespace skerry::core {

/// Divides to the nearest whole number, with halves going away from zero. The denominator must be positive.
constexpr std::int32_t divide_rounded(std::int64_t numerator, std::int64_t denominator) {
    const std::int64_t half = numerator < 0 ? -(denominator / 2) : denominator / 2;
    return static_cast<std::int32_t>((numerator + half) / denominator);
}

/// Converts a number from a data file to whole thousandths.
constexpr std::int32_t thousandths(double value) {
    return divide_rounded(static_cast<std::int64_t>(value * 1e6), 1000);
}

/// A multiplier, a fraction or a chance.
struct Ratio {
    std::int32_t permille = 1000;

    static constexpr Ratio from(double value) { return {thousandths(value)}; }
    constexpr double value() const { return permille / 1000.0; }

    constexpr std::int32_t of(std::int32_t amount) const {
        return divide_rounded(std::int64_t{amount} * permille, 1000);
    }
    constexpr Ratio operator*(Ratio other) const { return {of(other.permille)}; }
    constexpr bool operator==(const Ratio&) const = default;
    constexpr std::strong_ordering operator<=>(const Ratio& other) const {
        return permille <=> other.permille;
    }
};

/// A range holds the values from `min` to `max`, both included.
template <typename T>
struct Range {
    T min{};
    T max{};

    constexpr bool holds(T value) const { return min <= value && value <= max; }
    constexpr bool operator==(const Range&) const = default;
};

} // namespace skerry::core

namespace skerry {
using core::Range;
using core::Ratio;
} // namespace skerry
