#pragma once

#include "server/document/findings.hpp"
#include "server/scenario/scenario.hpp"

namespace skerry::scenario {

/// The simulation leaves out an enemy that it has no room for, which would shift every index after it. So
/// this reports any such as an error of `list`. `land` is the scenario's, and is left as it was.
void check_room(const Scenario& scenario, content::Land& land, const document::Value& list,
                document::Findings& findings);

} // namespace skerry::scenario
