#pragma once

#include "server/content/content.hpp"

namespace skerry::record {

/// Adds the buildings, the purchases and the looks of their powers to a catalogue that has its map and its
/// techniques.
void list_gear(const content::Content& content, world::Catalogue& catalogue);

} // namespace skerry::record
