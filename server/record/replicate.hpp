#pragma once

#include "server/sim/simulation.hpp"
#include "shared/replica/inspection.hpp"
#include "shared/replica/state.hpp"

#include <optional>

// The world as clients are told it.

namespace skerry::record {

/// Stays true until the world's epoch changes.
world::Catalogue catalogue_of(const sim::World& world);

/// Overwrites `state`, reusing its storage.
void replicate(const sim::World& world, replica::State& state);

/// Judges each of an enemy's behaviors as of now, changing nothing. Absent if there is no such enemy.
std::optional<replica::Inspection> inspect(const sim::World& world, ActorId enemy);

} // namespace skerry::record
