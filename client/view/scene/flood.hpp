#pragma once

#include "client/view/draw/pen.hpp"
#include "shared/replica/state.hpp"
#include "shared/world/tile_map.hpp"

namespace skerry::view {

/// A cold area that no enemy made is the sea's doing, such as a tide or a breaker.
inline bool is_flood(const replica::Telegraph& area) {
    return area.element == world::Element::ice && area.attacker == ActorId::none;
}

/// Covers the land in these convex polygons with running water, which fades into the sea beside it. The pen
/// and the polygons are in the world's coordinates, so that the waves run on from one flood to the next.
void draw_flood(const Pen& pen, std::span<const Polygon> parts, const world::TileMap& map, double seconds);

} // namespace skerry::view
