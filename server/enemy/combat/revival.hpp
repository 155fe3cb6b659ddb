#pragma once

#include "server/enemy/combat/fight.hpp"

namespace skerry::enemy::combat {

/// Brings a corpse back to life with that share of its health, to fight whomever its reviver is fighting. It
/// stays dead if the battle is full, or if there is no clear ground near it.
void revive(Battle& battle, Index i, Ratio health, Index reviver);

} // namespace skerry::enemy::combat
