#pragma once

#include "server/sim/ai/agent.hpp"

namespace skerry::sim::ai {

/// The first behavior that holds, trying `next` before the list, with the attack that it would start.
Choice choose(Agent& agent);

/// The running behavior going on, with an attack if it is one that attacks whenever it can.
Choice go_on(Agent& agent);

/// Makes a fresh choice the running behavior.
void commit(Agent& agent, const Choice& choice);

} // namespace skerry::sim::ai
