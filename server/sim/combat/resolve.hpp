#pragma once

namespace skerry::sim {
struct World;
}

namespace skerry::sim::combat {

/// One tick of combat, after everything has moved: statuses, attack timelines, projectiles, hits, deaths.
void resolve(World& world);

} // namespace skerry::sim::combat
