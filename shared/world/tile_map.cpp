#include "shared/world/tile_map.hpp"

#include "shared/core/assert.hpp"

#include <algorithm>
#include <utility>

namespace skerry::world {

TileMap::TileMap(std::int32_t width, std::int32_t height, Tile tile) : width_(width), height_(height) {
    SKERRY_ASSERT(width >= 0 && width <= max_map_size);
    SKERRY_ASSERT(height >= 0 && height <= max_map_size);
    tiles_.assign(static_cast<std::size_t>(width) * height, Tile::floor);
    obstacles_.resize(patch_of({width, height}) + 1);
    district_obstacles_.resize(district_of(width / district_tiles, height / district_tiles) + 1);
    for (std::int32_t x = 0; x < width; ++x) {
        count_obstacle({x, -1}, 1);
        count_obstacle({x, height}, 1);
    }
    for (std::int32_t y = 0; y < height; ++y) {
        count_obstacle({-1, y}, 1);
        count_obstacle({width, y}, 1);
    }
    if (tile != Tile::floor) {
        fill({0, 0, width, height}, tile);
    }
}

void TileMap::set(TileAt at, Tile tile) {
    SKERRY_ASSERT(holds(at));
    const Tile was = std::exchange(tiles_[at.y * width_ + at.x], tile);
    const int change = (tile != Tile::floor ? 1 : 0) - (was != Tile::floor ? 1 : 0);
    count_obstacle(at, change);
    std::uint16_t& count = district_obstacles_[district_of(at.x / district_tiles, at.y / district_tiles)];
    count = static_cast<std::uint16_t>(count + change);
}

void TileMap::count_obstacle(TileAt at, int change) {
    const TileAt low{std::max(at.x - patch_margin, 0), std::max(at.y - patch_margin, 0)};
    const TileAt high{std::min(at.x + patch_margin, width_), std::min(at.y + patch_margin, height_)};
    for (std::int32_t y = low.y - low.y % patch_tiles; y <= high.y; y += patch_tiles) {
        for (std::int32_t x = low.x - low.x % patch_tiles; x <= high.x; x += patch_tiles) {
            std::uint8_t& count = obstacles_[patch_of({x, y})];
            count = static_cast<std::uint8_t>(count + change);
        }
    }
}

bool TileMap::only_floor_about(TileRect area) const {
    for (std::int32_t row = area.y0 / district_tiles; row * district_tiles < area.y1; ++row) {
        for (std::int32_t column = area.x0 / district_tiles; column * district_tiles < area.x1; ++column) {
            if (district_obstacles_[district_of(column, row)] != 0) {
                return false;
            }
        }
    }
    return true;
}

void TileMap::fill(TileRect area, Tile tile) {
    for (std::int32_t y = std::max(area.y0, 0); y < std::min(area.y1, height_); ++y) {
        for (std::int32_t x = std::max(area.x0, 0); x < std::min(area.x1, width_); ++x) {
            set({x, y}, tile);
        }
    }
}

bool TileMap::any_in(TileRect area, Barriers barriers) const {
    for (std::int32_t y = area.y0; y < area.y1; ++y) {
        for (std::int32_t x = area.x0; x < area.x1; ++x) {
            if (barriers.has(at({x, y}))) {
                return true;
            }
        }
    }
    return false;
}

bool TileMap::fits(Vec2 centre, Length half_size, Barriers barriers) const {
    const Length last = std::max(half_size - 1, 0);
    return !any_in({tile_of(centre.x - half_size), tile_of(centre.y - half_size),
                    tile_of(centre.x + last) + 1, tile_of(centre.y + last) + 1},
                   barriers);
}

bool TileMap::passes(Vec2 from, Vec2 to, Length half_size, Barriers barriers) const {
    // Ordering the ends makes the answer the same both ways: who is seen can see.
    if (std::pair(to.x, to.y) < std::pair(from.x, from.y)) {
        std::swap(from, to);
    }
    const TileAt least = tile_of(Vec2{from.x - half_size, std::min(from.y, to.y) - half_size});
    const TileAt most = tile_of(Vec2{to.x + half_size, std::max(from.y, to.y) + half_size});
    if (holds(least) && holds(most) && only_floor_about({least.x, least.y, most.x + 1, most.y + 1})) {
        return true;
    }
    const Vec2 way = to - from;
    const Length last = std::max(half_size - 1, 0);
    const auto y_at = [&](Length x) {
        return from.y + core::divide_rounded(std::int64_t{way.y} * (x - from.x), way.x);
    };
    // The body is over a column while its centre is within a half-size of it. The rows that it covers
    // meanwhile run between its centre's heights at the two ends of that stretch.
    for (std::int32_t column = tile_of(from.x - half_size); column <= tile_of(to.x + last); ++column) {
        const Length enters = way.x == 0 ? from.y : y_at(std::max(from.x, column * one_u - half_size));
        const Length leaves = way.x == 0 ? to.y : y_at(std::min(to.x, (column + 1) * one_u + half_size));
        const auto [low, high] = std::minmax(enters, leaves);
        // A line through the very corner of a tile is stopped by it, or walls set corner to corner would
        // leak.
        const Length graze = half_size == 0 && way.x != 0 && way.y != 0 ? 1 : 0;
        const Length top = std::max(low - graze, std::min(from.y, to.y)) - half_size;
        if (any_in({column, tile_of(top), column + 1, tile_of(high + last) + 1}, barriers)) {
            return false;
        }
    }
    return true;
}

Vec2 TileMap::furthest(Vec2 from, Vec2 to, Length half_size, Barriers barriers) const {
    if (passes(from, to, half_size, barriers)) {
        return to;
    }
    const Length whole = std::max(length(to - from), 1);
    Length open = 0;
    for (Length shut = whole; shut - open > 1;) {
        const Length middle = (open + shut) / 2;
        (passes(from, from + scaled(to - from, middle, whole), half_size, barriers) ? open : shut) = middle;
    }
    return from + scaled(to - from, open, whole);
}

} // namespace skerry::world
