#pragma once

#include "server/content/read/layout.hpp"
#include "server/scenario/scenario.hpp"

namespace skerry::scenario {

document::FileKind scenario_file();

/// Reads a scenario on top of data that has been read already. Absent if `findings` then has any error.
std::optional<Scenario> read_scenario(const std::string& name, std::string_view text,
                                      const content::Library& data, document::Findings& findings);

/// Reports the problems of each of those scenarios, and keeps none of them.
void check_scenarios(const document::DataFiles& files, const content::Library& data,
                     document::Findings& findings);

document::Form arena_form();

/// A land that never departs and has no guards.
content::Land read_arena(const document::Value& checked, const content::Content& content,
                         document::Findings& findings);

} // namespace skerry::scenario
