#pragma once

#include "shared/core/ids.hpp"
#include "shared/core/vec.hpp"

#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace skerry::world {

enum class Tile : std::uint8_t { floor, wall, water, home, open_gate, closed_gate };
constexpr auto names_of(Tile /*tag*/) {
    return core::names("floor", "wall", "water", "home", "open_gate", "closed_gate");
}

/// The tiles that stop something, one bit for each.
struct Barriers {
    std::uint8_t bits = 0;

    constexpr Barriers with(Tile tile) const {
        return {static_cast<std::uint8_t>(bits | 1U << index_of(tile))};
    }
    constexpr bool has(Tile tile) const { return (bits >> index_of(tile) & 1) != 0; }
};

constexpr Barriers blocks_sight = Barriers{}.with(Tile::wall).with(Tile::closed_gate);
constexpr Barriers blocks_player = blocks_sight.with(Tile::water);
constexpr Barriers blocks_flyer = blocks_sight.with(Tile::home);
constexpr Barriers blocks_walker = blocks_player.with(Tile::home);

constexpr std::int32_t max_map_size = 1024;

struct TileAt {
    std::int32_t x = 0;
    std::int32_t y = 0;

    constexpr bool operator==(const TileAt&) const = default;
};

/// The tiles from (x0, y0) up to but not including (x1, y1).
struct TileRect {
    std::int32_t x0 = 0;
    std::int32_t y0 = 0;
    std::int32_t x1 = 0;
    std::int32_t y1 = 0;

    constexpr bool holds(TileAt at) const { return x0 <= at.x && at.x < x1 && y0 <= at.y && at.y < y1; }
    constexpr bool operator==(const TileRect&) const = default;
};

constexpr std::int32_t tile_of(Length coordinate) {
    return (coordinate < 0 ? coordinate - (one_u - 1) : coordinate) / one_u;
}
constexpr TileAt tile_of(Vec2 point) {
    return {tile_of(point.x), tile_of(point.y)};
}
constexpr Vec2 centre_of(TileAt tile) {
    return {tile.x * one_u + one_u / 2, tile.y * one_u + one_u / 2};
}

/// Home and the docked land. Everything beyond its edges is wall.
class TileMap {
public:
    TileMap() = default;
    TileMap(std::int32_t width, std::int32_t height, Tile tile);

    std::int32_t width() const { return width_; }
    std::int32_t height() const { return height_; }
    /// Row by row.
    std::span<const Tile> tiles() const { return tiles_; }

    bool holds(TileAt at) const { return at.x >= 0 && at.y >= 0 && at.x < width_ && at.y < height_; }
    Tile at(TileAt tile) const { return holds(tile) ? tiles_[tile.y * width_ + tile.x] : Tile::wall; }
    Tile under(Vec2 point) const { return at(tile_of(point)); }
    /// Equal maps have the same one, so whatever is worked out from a map can tell when it has changed.
    std::uint64_t fingerprint() const { return fingerprint_; }
    /// Those of the barriers that stop anything on this map.
    Barriers present(Barriers barriers) const;
    void set(TileAt at, Tile tile);
    /// The part of `area` beyond the map is left out.
    void fill(TileRect area, Tile tile);
    /// Fills them all in one pass over the map, however many there are and however they overlap.
    void fill(std::span<const TileRect> areas, Tile tile);

    /// A quick test, which is true only if the square is all floor. It may also be false when another tile or
    /// the map's edge is merely near.
    bool plain_floor(Vec2 centre, Length half_size) const {
        const TileAt tile = tile_of(centre);
        return half_size < patch_margin * one_u && holds(tile) && obstacles_[patch_of(tile)] == 0;
    }
    /// Whether a square body overlaps no barrier. Touching one is allowed.
    bool fits(Vec2 centre, Length half_size, Barriers barriers) const;
    /// Whether the body can go straight from one place to the other. With a half-size of 0, a line.
    bool passes(Vec2 from, Vec2 to, Length half_size, Barriers barriers) const;
    /// The same answer, found by reading every tile on the way.
    bool passes_plainly(Vec2 from, Vec2 to, Length half_size, Barriers barriers) const;
    bool in_sight(Vec2 from, Vec2 to) const { return passes(from, to, 0, blocks_sight); }
    /// The furthest point toward `to` that `passes`.
    Vec2 furthest(Vec2 from, Vec2 to, Length half_size, Barriers barriers) const;

    bool operator==(const TileMap&) const = default;

private:
    static constexpr std::int32_t patch_tiles = 4;
    static constexpr std::int32_t patch_margin = 2;
    static constexpr std::int32_t district_tiles = 32;

    std::size_t patch_of(TileAt tile) const {
        const auto patch = [](std::uint32_t tiles) { return tiles / patch_tiles; };
        return patch(tile.y) * (patch(width_) + 1) + patch(tile.x);
    }
    /// Adds to the count of each patch that has the tile within its margin.
    void count_obstacle(TileAt at, int change);
    std::size_t district_of(std::int32_t column, std::int32_t row) const {
        return row * (width_ / district_tiles + 1) + column;
    }
    /// Whether every district that the area touches is all floor. It must lie on the map.
    bool only_floor_about(TileRect area) const;
    /// The area is not empty.
    bool any_in(TileRect area, Barriers barriers) const;
    /// `from` is not to the right of `to`, and the box holds all that the body covers and lies on the map.
    bool sweeps_clear(Vec2 from, Vec2 to, Length half_size, Barriers barriers, TileRect box) const;

    std::int32_t width_ = 0;
    std::int32_t height_ = 0;
    std::vector<Tile> tiles_;
    // Counts of the tiles that are not floor, with which most questions about open ground look at no tile.
    std::vector<std::uint8_t> obstacles_;           ///< By patch, with its margin and the wall round the map.
    std::vector<std::uint16_t> district_obstacles_; ///< By district, for long lines.
    std::array<std::int32_t, count_of<Tile>> tile_counts_{};
    // A bit for each tile that is not floor, for lines among walls.
    std::vector<std::uint8_t> bits_by_row_;
    std::vector<std::uint8_t> bits_by_column_;
    std::uint64_t fingerprint_ = 0;
};

} // namespace skerry::world
