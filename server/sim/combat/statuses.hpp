#pragma once

#include "server/sim/combat/fight.hpp"
#include "shared/world/body.hpp"

namespace skerry::sim {
struct Player;
struct World;
} // namespace skerry::sim

namespace skerry::sim::combat {

/// Gives the statuses that a blow brings, but none of those that its victim `had` as it landed: a status
/// never refreshes, even by a hit that ends it. True if that stopped the enemy attacking.
bool afflict_enemy(World& world, Index i, const Blow& blow, world::StatusSet had);
void afflict_player(World& world, Player& player, const Blow& blow, world::StatusSet had);

/// Deals damage over time, and lifts the statuses that have run out.
void wear_statuses(World& world);

/// Whether paralysis spoils this attempt to attack.
bool fumbles(World& world, const Vitals& vitals, Random& luck, const world::Body& who);

} // namespace skerry::sim::combat
