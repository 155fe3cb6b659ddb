#pragma once

namespace skerry::sim {
struct World;
}

namespace skerry::sim::land {

/// Shuts and opens gates, and sends waves.
void run_rooms(World& world);

} // namespace skerry::sim::land
