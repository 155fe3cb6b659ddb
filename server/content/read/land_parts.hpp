#pragma once

#include "server/content/read/library.hpp"

// The parts of a land file that have readers of their own. Each is added to a land whose map is ready, and
// `corner` is where the file's (0, 0) lies on that map.

namespace skerry::content {

/// In bytes. It leaves room on the wire for the count that is added to an objective.
constexpr std::size_t longest_land_sentence = 160;
constexpr std::size_t most_scenery = 2048;
constexpr std::size_t most_land_events = 32;

// scenery.cpp

Form scenery_form();
void add_scenery(const std::vector<const Value*>& entries, world::TileAt corner, const Content& content,
                 Land& land, Findings& findings);

// land_events.cpp

Form land_event_form();
void add_land_events(const std::vector<const Value*>& entries, world::TileAt corner, const Content& content,
                     Land& land, Findings& findings);

} // namespace skerry::content
