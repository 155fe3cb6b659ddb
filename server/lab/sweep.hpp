#pragma once

#include "server/lab/commands.hpp"
#include "server/scenario/scenario.hpp"

namespace skerry::lab {

/// Runs a scenario with each of `options.seeds` seeds, and says with which it fails. Gives the exit status.
int sweep_seeds(scenario::Scenario scenario, const SimOptions& options);

} // namespace skerry::lab
