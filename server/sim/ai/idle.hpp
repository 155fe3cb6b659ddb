#pragma once

#include "server/sim/ai/agent.hpp"

namespace skerry::sim::ai {

/// One tick of walking back to its post.
void return_to_post(Agent& agent);

/// One tick of its main idle phase.
void pass_the_time(Agent& agent);

} // namespace skerry::sim::ai
