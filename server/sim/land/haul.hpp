#pragma once

namespace skerry::sim {
struct World;
}

// From nodes, boxes and the dead, to a player's haul, to the bank.

namespace skerry::sim::land {

/// Makes drops from this tick's death events.
void drop_loot(World& world);

/// Turns swings that met no enemy on boxes and nodes, and lands the swings at nodes that are due.
void harvest(World& world);

void pick_up_drops(World& world);

/// Banks the haul of whoever is home.
void bank_hauls(World& world);

} // namespace skerry::sim::land
