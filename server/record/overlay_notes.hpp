#pragma once

#include "server/enemy/battle.hpp"

#include <string>
#include <vector>

namespace skerry::record {

/// Adds a line for each overlay that the enemy wears, saying why, and for each trigger that it has.
void add_overlay_notes(const enemy::Battle& battle, enemy::Index i, std::vector<std::string>& notes);

} // namespace skerry::record
