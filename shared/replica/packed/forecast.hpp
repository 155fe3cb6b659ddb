#pragma once

#include "shared/replica/state.hpp"

#include <cmath>
#include <numbers>

// These functions predict where things have moved to. Both ends must compute the very same numbers, so all of
// this is part of the protocol. `>>` rounds down.

namespace skerry::replica::packed {

constexpr std::size_t direction_count = 1024;
constexpr int direction_bits = 12;
/// The cosine and sine of each 1,024th of a turn, times 2^12, to the nearest integer. None of
/// them is within a thousandth of a half, so every machine's libm rounds them alike.
inline const std::array<Vec2, direction_count> directions = []() noexcept {
    std::array<Vec2, direction_count> table;
    for (std::size_t i = 0; i < direction_count; ++i) {
        const double radians = 2 * std::numbers::pi * static_cast<double>(i) / direction_count;
        table[i] = {static_cast<Length>(std::lround(std::ldexp(std::cos(radians), direction_bits))),
                    static_cast<Length>(std::lround(std::ldexp(std::sin(radians), direction_bits)))};
    }
    return table;
}();

/// Predicts an item on tick `to` from how it was on tick `from`. Most items do not change.
template <typename Item>
Item forecast(const Item& item, Ticks /*from*/, Ticks /*to*/) {
    return item;
}

/// A projectile flies on at its velocity.
inline Projectile forecast(const Projectile& projectile, Ticks from, Ticks to) {
    Projectile later = projectile;
    later.at += scaled(projectile.velocity, (to - from).count, 1);
    return later;
}

/// While a telegraph can hit, its origin moves evenly along what is left of its travel.
inline Telegraph forecast(const Telegraph& telegraph, Ticks from, Ticks to) {
    // The first step shows on the tick `hits`, and the last on the tick before `ends`.
    const Ticks begun = std::max(from + one_tick, telegraph.hits);
    if (to < begun || to >= telegraph.ends) {
        return telegraph;
    }
    const std::int64_t gone =
        std::int64_t{telegraph.shape.travel} * (to - begun + one_tick).count / (telegraph.ends - begun).count;
    const Vec2 direction = directions[(telegraph.shape.facing.turns + 32U) / 64 % direction_count];
    Telegraph later = telegraph;
    later.shape.travel -= static_cast<Length>(gone);
    later.shape.origin += {static_cast<Length>(direction.x * gone >> direction_bits),
                           static_cast<Length>(direction.y * gone >> direction_bits)};
    return later;
}

} // namespace skerry::replica::packed
