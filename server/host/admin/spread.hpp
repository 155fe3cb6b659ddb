#pragma once

#include "shared/world/tile_map.hpp"

#include <vector>

namespace skerry::host::admin {

/// Places where bodies fit the terrain and keep clear of each other, in square rings outward from `centre`.
/// There are fewer than `count` if the map has no more.
std::vector<Vec2> spread(const world::TileMap& map, Vec2 centre, Length half_size, world::Barriers barriers,
                         std::size_t count);

} // namespace skerry::host::admin
