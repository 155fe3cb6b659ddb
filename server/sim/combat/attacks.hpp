#pragma once

#include "server/sim/combat/fighter.hpp"

namespace skerry::sim {
struct World;
}

// An enemy's attack from its telegraph to the end of its recovery. Only its timeline ends it: never a hit
// that it must land, nor a clip that must be found.

namespace skerry::sim::combat {

void begin_attack(World& world, Index i, content::AttackId id, const Actor& target);

/// Before bodies move: turns attackers that track, and sets the step of a lunge, charge, leap or dive.
void drive_attackers(World& world);

/// After bodies move: opens and closes windows, delivers what is due, and ends being hurt.
void advance_attacks(World& world);

/// Skips to the recovery, which is never shortened.
void close_window(World& world, Index i);

/// Drops the attack, if there is one, and leaves the enemy free.
void cancel_attack(World& world, Index i, ActorId by);

} // namespace skerry::sim::combat
