#include "tests/bench/floor_mesh.hpp"

#include "shared/core/errors.hpp"

#include <DetourNavMesh.h>
#include <DetourNavMeshBuilder.h>

#include <vector>

namespace skerry::bench {
namespace {

constexpr std::uint16_t no_polygon = 0xffff;
constexpr float headroom = 2;

/// The ends of one axis, and each place between at which some tile differs from the one before it.
template <typename TileAt>
std::vector<std::uint16_t> cuts_along(int length, int breadth, TileAt tile_at) {
    std::vector<std::uint16_t> cuts;
    for (int along = 0; along <= length; ++along) {
        bool cut = along == 0 || along == length;
        for (int across = 0; across < breadth && !cut; ++across) {
            cut = tile_at(along, across) != tile_at(along - 1, across);
        }
        if (cut) {
            cuts.push_back(static_cast<std::uint16_t>(along));
        }
    }
    return cuts;
}

/// The rectangles between the cuts, in Recast's layout.
class Patchwork {
public:
    explicit Patchwork(const world::TileMap& map)
        : xs_(cuts_along(map.width(), map.height(), [&](int x, int y) { return map.at({x, y}); })),
          ys_(cuts_along(map.height(), map.width(), [&](int y, int x) { return map.at({x, y}); })) {
        SKERRY_ASSERT(xs_.size() * ys_.size() < no_polygon / 2);
        // The last row and column start beyond the map, and so are no polygons.
        for (std::uint16_t count = 0; const std::uint16_t y : ys_) {
            for (const std::uint16_t x : xs_) {
                corners.insert(corners.end(), {x, 0, y});
                numbers_.push_back(map.at({x, y}) == world::Tile::floor ? count++ : no_polygon);
            }
        }
        for (std::size_t corner = 0; corner < numbers_.size(); ++corner) {
            if (numbers_[corner] != no_polygon) {
                add_polygon(corner);
            }
        }
    }

    std::vector<std::uint16_t> corners;  ///< Each x, height and y.
    std::vector<std::uint16_t> polygons; ///< Each four corners, and then the neighbour across each side.

private:
    void add_polygon(std::size_t corner) {
        const std::size_t row = xs_.size();
        for (const std::size_t each : {corner, corner + row, corner + row + 1, corner + 1}) {
            polygons.push_back(static_cast<std::uint16_t>(each));
        }
        for (const std::size_t beside : {corner - 1, corner + row, corner + 1, corner - row}) {
            polygons.push_back(beside < numbers_.size() ? numbers_[beside] : no_polygon);
        }
    }

    std::vector<std::uint16_t> xs_;
    std::vector<std::uint16_t> ys_;
    std::vector<std::uint16_t> numbers_; ///< Of the polygon that starts at each corner.
};

} // namespace

void lay_floor(dtNavMesh& mesh, const world::TileMap& map) {
    const Patchwork patchwork(map);
    const std::size_t count = patchwork.polygons.size() / 8;
    const std::vector<std::uint16_t> walkable(count, 1);
    const std::vector<std::uint8_t> areas(count, 0);
    dtNavMeshCreateParams floor{
        .verts = patchwork.corners.data(),
        .vertCount = static_cast<int>(patchwork.corners.size() / 3),
        .polys = patchwork.polygons.data(),
        .polyFlags = walkable.data(),
        .polyAreas = areas.data(),
        .polyCount = static_cast<int>(count),
        .nvp = 4,
        .bmax = {static_cast<float>(map.width()), headroom, static_cast<float>(map.height())},
        .walkableHeight = headroom,
        .cs = 1,
        .ch = 1};
    unsigned char* data = nullptr;
    int size = 0;
    SKERRY_ASSERT(dtCreateNavMeshData(&floor, &data, &size));
    SKERRY_ASSERT(dtStatusSucceed(mesh.init(data, size, DT_TILE_FREE_DATA)));
}

} // namespace skerry::bench
