#pragma once

namespace skerry::sim {
struct World;
}

namespace skerry::sim::land {

/// Spawns the docked land's guards and placements, from its template and its variation seed alone.
void post_guards(World& world);

} // namespace skerry::sim::land
