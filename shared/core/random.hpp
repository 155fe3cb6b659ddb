#pragma once

#include "shared/core/angle.hpp"

#include <cstdint>
#include <string_view>

namespace skerry::core {

/// This is SplitMix64's finaliser, in which every input bit affects every output bit.
constexpr std::uint64_t scramble(std::uint64_t value) {
    value = (value ^ (value >> 30U)) * 0xbf58476d1ce4e5b9ULL;
    value = (value ^ (value >> 27U)) * 0x94d049bb133111ebULL;
    return value ^ (value >> 31U);
}

/// Folds one more value into a seed or a hash, in the same way on every machine. It is not for secrets.
constexpr std::uint64_t mix(std::uint64_t state, std::uint64_t value) {
    return scramble(state * 0x9e3779b97f4a7c15ULL + value + 1);
}

constexpr std::uint64_t mix(std::uint64_t state, std::string_view text) {
    for (const char c : text) {
        state = mix(state, std::uint64_t{static_cast<unsigned char>(c)});
    }
    return mix(state, text.size());
}

/// SplitMix64, with its own distributions because the standard library's differ between vendors.
/// Never draw twice among one call's arguments: compilers evaluate those in different orders.
struct Random {
    std::uint64_t state = 0;

    constexpr std::uint64_t next() { return scramble(state += 0x9e3779b97f4a7c15ULL); }

    /// Returns a number from 0 to `count` - 1.
    constexpr std::int32_t below(std::int64_t count) {
        return static_cast<std::int32_t>((next() >> 32U) * static_cast<std::uint64_t>(count) >> 32U);
    }
    /// Returns a number from `min` to `max`, both included.
    constexpr std::int32_t between(std::int32_t min, std::int32_t max) { return min + below(max - min + 1); }
    constexpr std::int32_t in(Range<std::int32_t> range) { return between(range.min, range.max); }
    constexpr Ticks in(Range<Ticks> range) { return {between(range.min.count, range.max.count)}; }
    constexpr bool chance(Ratio odds) { return below(1000) < odds.permille; }
    constexpr bool coin() { return below(2) == 0; }
    constexpr Angle angle() { return {static_cast<std::uint16_t>(below(65536))}; }
};

/// Picks one of the things offered to it, each by its weight, without keeping a list of them.
class WeightedPick {
public:
    /// Offers one candidate, and returns whether it replaces the pick so far.
    constexpr bool takes(std::int32_t weight, Random& random) {
        total_ += weight;
        // Weights in thousandths can sum to more than a signed draw holds.
        return weight > 0 &&
               static_cast<std::uint32_t>(random.below(total_)) < static_cast<std::uint32_t>(weight);
    }

private:
    std::int64_t total_ = 0;
};

} // namespace skerry::core

namespace skerry {
using core::Random;
}
