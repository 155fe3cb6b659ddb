#pragma once

#include "shared/replica/state.hpp"

// Where things are expected to have got to. Both ends must work out the very same figures, so all of this is
// part of the protocol. `>>` rounds down.

namespace skerry::replica::packed {

constexpr std::size_t way_count = 1024;
constexpr int way_bits = 12;
/// The cosine and sine of each 1,024th of a turn, times 2^12, to the nearest integer.
extern const std::array<Vec2, way_count> ways;

/// The item on tick `to`, given how it was on tick `from`.
template <typename Item>
Item forecast(const Item& item, Ticks /*from*/, Ticks /*to*/) {
    return item;
}
/// It flies on.
Projectile forecast(const Projectile& projectile, Ticks from, Ticks to);
/// While it can hit, its origin moves evenly along what is left of its travel.
Telegraph forecast(const Telegraph& telegraph, Ticks from, Ticks to);

} // namespace skerry::replica::packed
