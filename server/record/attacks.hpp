#pragma once

#include "server/enemy/battle.hpp"
#include "shared/replica/state.hpp"

#include <string>
#include <vector>

namespace skerry::record {

/// Overwrites the state's telegraphs and projectiles.
void replicate_attacks(const enemy::Battle& battle, replica::State& state);

/// Tells the inspector of the enemy's maker and minions, its running pattern, its areas and its detached
/// attacks.
void add_attack_notes(const enemy::Battle& battle, enemy::Index i, std::vector<std::string>& notes);

} // namespace skerry::record
