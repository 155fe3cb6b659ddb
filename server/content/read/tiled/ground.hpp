#pragma once

#include "server/content/read/tiled/drawing.hpp"

namespace skerry::content::tiled {

/// A map's tiles, as the rows of a land file.
struct Ground {
    world::TileRect area; ///< The part of the drawing that the land is.
    std::vector<std::string> rows;
    std::optional<std::int32_t> dock;
};

/// Lays the drawing's layers one over another, and then the objects that have the class of a tile. What
/// nothing covers is water. An infinite map reaches as far as its tiles do.
std::optional<Ground> paint_ground(const Foreign& map, Drawing& drawing, Kit& kit);

} // namespace skerry::content::tiled
