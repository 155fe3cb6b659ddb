#pragma once

#include "server/sim/world.hpp"

#include <string>

// The inspector's sentences about the leash. They word the simulation's own answers, and judge nothing.

namespace skerry::record {

/// Why the enemy gave up its last fight, or how near it is to giving up this one. Empty if neither applies.
std::string leash_text(const enemy::ai::Self& self);

/// Which players cannot kill the enemy from where they stand, and why. Empty if all can.
std::string protection_text(const sim::World& world, const enemy::ai::Self& self);

} // namespace skerry::record
