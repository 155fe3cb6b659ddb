#pragma once

#include "server/content/read/library.hpp"
#include "server/scenario/scenario.hpp"

namespace skerry::scenario {

content::FileKind scenario_file();

/// Reads a scenario on top of data that has been read already. Absent if `findings` then has any error.
std::optional<Scenario> read_scenario(const std::string& name, std::string_view text,
                                      const content::Library& data, content::Findings& findings);

} // namespace skerry::scenario
