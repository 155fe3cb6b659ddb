#include "shared/replica/packed/forecast.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace skerry::replica::packed {

// None of these is within a thousandth of a half, so every machine's libm rounds them alike.
const std::array<Vec2, way_count> ways = []() noexcept {
    std::array<Vec2, way_count> table;
    for (std::size_t i = 0; i < way_count; ++i) {
        const double radians = 2 * std::numbers::pi * static_cast<double>(i) / way_count;
        table[i] = {static_cast<Length>(std::lround(std::ldexp(std::cos(radians), way_bits))),
                    static_cast<Length>(std::lround(std::ldexp(std::sin(radians), way_bits)))};
    }
    return table;
}();

Projectile forecast(const Projectile& projectile, Ticks from, Ticks to) {
    Projectile later = projectile;
    later.at += scaled(projectile.velocity, (to - from).count, 1);
    return later;
}

Telegraph forecast(const Telegraph& telegraph, Ticks from, Ticks to) {
    // The first step shows on the tick `hits`, and the last on the tick before `ends`.
    const Ticks begun = std::max(from + one_tick, telegraph.hits);
    if (to < begun || to >= telegraph.ends) {
        return telegraph;
    }
    const std::int64_t gone =
        std::int64_t{telegraph.shape.travel} * (to - begun + one_tick).count / (telegraph.ends - begun).count;
    const Vec2 way = ways[(telegraph.shape.facing.turns + 32U) / 64 % way_count];
    Telegraph later = telegraph;
    later.shape.travel -= static_cast<Length>(gone);
    later.shape.origin +=
        {static_cast<Length>(way.x * gone >> way_bits), static_cast<Length>(way.y * gone >> way_bits)};
    return later;
}

} // namespace skerry::replica::packed
