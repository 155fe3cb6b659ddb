#pragma once

#include "server/content/read/library.hpp"

namespace skerry::content {

/// Gives each sprite sheet its pixels, from the PNG file that it names. A model that has a sheet and no look
/// is given a plain one in the picture's size and colour, for whoever cannot draw the picture.
void add_pictures(const DataFiles& files, Library& library, Findings& findings);

} // namespace skerry::content
