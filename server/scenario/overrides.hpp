#pragma once

#include "server/scenario/crowds.hpp"

// A scenario's enemy may `set` keys over those of its file, which makes a new archetype.

namespace skerry::scenario {

/// The archetype of each listed enemy. Those with equal overrides share one, which is added to the content.
std::vector<std::optional<world::Archetype>> archetypes_of(const std::vector<ListedEnemy>& enemies,
                                                           const content::Library& data,
                                                           content::Content& content,
                                                           document::Findings& findings);

} // namespace skerry::scenario
