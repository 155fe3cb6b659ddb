#pragma once

#include "server/enemy/combat/fight.hpp"

// The life of the enemies that attacks make. family.hpp has the limits on their number.

namespace skerry::enemy::combat {

/// Removes the minions whose time is over, and makes those that this tick's attacks have ordered.
void tend_minions(Battle& battle);

/// Sends away all that descend from this enemy, and calls off its detached attacks and theirs.
void dismiss_minions(Battle& battle, Index i);

} // namespace skerry::enemy::combat
