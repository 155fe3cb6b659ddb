#pragma once

#include "server/sim/ai/agent.hpp"

namespace skerry::sim::ai {

void take_target(Agent& agent, ActorId target);

/// Leaves idle for chasing, by way of its display if it has an opponent.
void engage(Agent& agent);

/// One tick of its display. True while that goes on, or if it has gone back into disguise.
bool play_display(Agent& agent);

/// Keeps count of how long its target has been unreachable.
void watch_reach(Agent& agent);

/// Finds, keeps or changes its opponent. False if it must de-aggro.
bool stays_in_combat(Agent& agent);

/// The one way out of combat.
void de_aggro(Agent& agent);

void on_provoked(Agent& agent, ActorId by);
void on_changed_sides(Agent& agent);

} // namespace skerry::sim::ai
