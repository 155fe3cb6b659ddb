#pragma once

#include "server/sim/ai/agent.hpp"

namespace skerry::sim::ai {

/// Moves and turns by its running behavior, or repositions if the telegraph cap holds it back.
void steer(Agent& agent);

/// Moves by its running behavior, leaving its facing to the attack.
void steer_while_attacking(Agent& agent);

/// Drifts sideways, facing its opponent.
void drift(Agent& agent);

/// Keeps count of how long it has needed to back away and has not.
void watch_retreat(Agent& agent);

/// Sets its step, bent round any player in the way who is no business of its own.
void walk(Agent& agent, Vec2 step);

} // namespace skerry::sim::ai
