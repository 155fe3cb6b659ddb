#pragma once

#include "server/content/enemy.hpp"

namespace skerry::sim {

struct World;

/// The clip of standing still in an idle phase.
world::ClipId resting_clip(const content::Enemy& kind, world::Phase phase);

/// Gives each enemy the clip and frame that match what it did this tick. Nothing else depends on them.
void animate(World& world);

} // namespace skerry::sim
