#pragma once

namespace skerry::sim {
struct World;
}

// A dodge that looked good counts. Each input names the tick that its player was looking at: the hazards of
// that tick are tested against the player as the input leaves them, and a strike against the enemies' places
// of that tick. Nothing rewinds; the enemy's side learns of a hit when the input arrives.

namespace skerry::sim::combat {

/// Starts this tick's frame, with the enemies where they have just moved to.
void remember_places(World& world);

/// Judges this tick's inputs in order, then brings forward whoever lags too far.
void judge_moments(World& world);

} // namespace skerry::sim::combat
