#pragma once

#include "server/enemy/combat/hits.hpp"

namespace skerry::enemy::combat {

/// Hits an enemy, and then throws it away from `origin` by the blow's `shove`. Only an enemy that lost health
/// is moved, and never one that is immune to being hurt or that is still attacking.
HitResult hit_enemy_from(Battle& battle, Index i, const Blow& blow, Vec2 origin);

} // namespace skerry::enemy::combat
