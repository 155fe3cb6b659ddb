#pragma once

#include "server/sim/simulation.hpp"
#include "shared/replica/messages/inspection.hpp"
#include "shared/replica/state.hpp"

#include <optional>

// These functions turn the simulation's world into what clients are sent.

namespace skerry::record {

/// Builds the catalogue, which stays valid until the world's epoch changes.
world::Catalogue catalogue_of(const sim::World& world);

/// Overwrites `state`, reusing its storage.
void replicate(const sim::World& world, replica::State& state);

/// Judges each of an enemy's behaviors without changing anything. Gives nothing if there is no such enemy.
std::optional<replica::Inspection> inspect(const sim::World& world, ActorId enemy);

} // namespace skerry::record
