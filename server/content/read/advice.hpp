#pragma once

#include "server/content/document/findings.hpp"
#include "server/content/enemy.hpp"

#include <vector>

namespace skerry::content {

/// Warns of each behavior that can never be chosen, and of distances at which none is sure to hold.
/// `list` is the enemy's `behaviors` as written, with nothing in it refused.
void advise_on_behaviors(const Enemy& enemy, const Value& list, Findings& findings);

} // namespace skerry::content
