#pragma once

#include "server/sim/world.hpp"

// No press of cast is lost in silence. One that comes a little too early, or during a dodge, or just after
// another cast, waits its turn. Any other is refused with an event.

namespace skerry::sim::gear {

/// Takes in one input, and gives the technique that is to be cast now, if any.
std::optional<std::size_t> due_cast(World& world, Player& player, const Moment& moment);

} // namespace skerry::sim::gear
