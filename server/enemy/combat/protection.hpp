#pragma once

#include "server/enemy/combat/fight.hpp"

// No kill is free: damage that an enemy cannot answer stops at its `unanswered_floor`.

namespace skerry::enemy::combat {

/// Why the enemy could not answer damage from `source` now; `none` if it could, or if it has no floor.
world::Reason why_protected(const Battle& battle, Index i, ActorId source);

/// The part of `amount` that the enemy takes from `source`. A `deflected` event reports the rest.
std::int32_t admit_damage(Battle& battle, Index i, std::int32_t amount, ActorId source);

/// Whether the enemy only waits to be free to give up, and `source` gives it no cause to stay. To stagger or
/// afflict it then would draw the fight out.
bool is_leaving(const Battle& battle, Index i, ActorId source);

} // namespace skerry::enemy::combat
