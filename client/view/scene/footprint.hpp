#pragma once

#include "client/view/draw/geometry.hpp"
#include "shared/world/shape.hpp"
#include "shared/world/tile_map.hpp"

namespace skerry::view {

/// A line of sight from a shape's origin, or from the line that it is swept along, to its edge.
struct Spoke {
    Point root;
    Point tip;
};

/// The ground that a shape can hit, which is the part of it that no wall hides. The spokes go toward greater
/// angles, in u from the shape's origin, and each two neighbours bound a convex slice.
using Footprint = std::vector<Spoke>;

Footprint footprint_of(const world::Shape& shape, const world::TileMap& map);

/// Returns how far one can see from a place in a direction, up to `limit`.
float sight_along(const world::TileMap& map, Point from, Point direction, float limit);

} // namespace skerry::view
