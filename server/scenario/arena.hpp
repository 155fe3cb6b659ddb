#pragma once

#include "server/content/read/layout.hpp"

namespace skerry::scenario {

content::Form arena_form();

/// A land that never departs and has no guards.
content::Land read_arena(const content::Value& checked, const content::Content& content,
                         content::Findings& findings);

} // namespace skerry::scenario
