#pragma once

#include "shared/world/tile_map.hpp"

class dtNavMesh;

namespace skerry::bench {

/// Makes `mesh` the map's floor, as rectangles cut along the lines of its walls: one, if it has none.
void lay_floor(dtNavMesh& mesh, const world::TileMap& map);

} // namespace skerry::bench
