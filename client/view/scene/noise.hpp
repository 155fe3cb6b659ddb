#pragma once

#include "client/view/draw/geometry.hpp"
#include "shared/core/random.hpp"

namespace skerry::view {

/// Seeds a generator from a position, so that the tufts and stones there stay put with nothing stored.
constexpr Random random_at(int x, int y, std::uint64_t salt = 0) {
    return {core::mix(core::scramble(static_cast<std::uint64_t>(x) + (salt << 32U)),
                      static_cast<std::uint64_t>(y))};
}

constexpr float roll(Random& random, float min, float max) {
    return min + (max - min) * real(random.below(1000)) / 1000;
}

constexpr Point roll_in(Random& random, Box area) {
    const float x = roll(random, area.min.x, area.max.x);
    return {x, roll(random, area.min.y, area.max.y)};
}

/// Gentle hills and hollows a few u across, from about -1 to 1.
inline float swell_at(Point at) {
    return 0.55F * std::sin(at.x * 0.43F + 1.7F * std::sin(at.y * 0.37F)) +
           0.45F * std::sin(at.y * 0.61F + 1.9F * std::sin(at.x * 0.29F + at.y * 0.13F) + 1);
}

} // namespace skerry::view
