#pragma once

#include "server/enemy/battle.hpp"
#include "shared/replica/state.hpp"

namespace skerry::record {

/// Overwrites the state's telegraphs and projectiles.
void replicate_attacks(const enemy::Battle& battle, replica::State& state);

} // namespace skerry::record
