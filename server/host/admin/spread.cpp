#include "server/host/admin/spread.hpp"

#include <algorithm>

namespace skerry::host::admin {

std::vector<Vec2> spread(const world::TileMap& map, Vec2 centre, Length half_size, world::Barriers barriers,
                         std::size_t count) {
    const Length spacing = std::max(one_u, 2 * half_size);
    const std::int32_t last_ring = std::max(map.width(), map.height()) * one_u / spacing;
    std::vector<Vec2> places;
    const auto consider = [&](std::int32_t column, std::int32_t row) {
        const Vec2 at = centre + Vec2{column * spacing, row * spacing};
        if (places.size() < count && map.holds(world::tile_of(at)) && map.fits(at, half_size, barriers)) {
            places.push_back(at);
        }
    };
    consider(0, 0);
    for (std::int32_t ring = 1; ring <= last_ring && places.size() < count; ++ring) {
        for (std::int32_t i = -ring; i < ring; ++i) {
            consider(ring, i);
            consider(-ring, -i);
            consider(-i, ring);
            consider(i, -ring);
        }
    }
    return places;
}

} // namespace skerry::host::admin
