#pragma once

#include "server/sim/ai/agent.hpp"

namespace skerry::sim::ai {

/// This tick's step toward `goal`, going round walls and giving way in a jam.
Vec2 step_along_route(Agent& agent, Vec2 goal, Length stride);

/// Whether its route to `goal` has got no shorter for as long as a return may take without progress.
bool out_of_patience(Agent& agent, Vec2 goal);

} // namespace skerry::sim::ai
