#include "shared/world/tile_map.hpp"

#include "shared/core/errors.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

namespace skerry::world {
namespace {

/// The tiles of one column that a body covers on its way, from left to right.
TileRect swept_in_column(Vec2 from, Vec2 to, Length half_size, std::int32_t column) {
    const Vec2 way = to - from;
    const auto y_at = [&](Length x) {
        return from.y + core::divide_rounded(std::int64_t{way.y} * (x - from.x), way.x);
    };
    // The body is over a column while its centre is within a half-size of it. The rows that it covers
    // meanwhile run between its centre's heights at the two ends of that stretch.
    const Length enters = way.x == 0 ? from.y : y_at(std::max(from.x, column * one_u - half_size));
    const Length leaves = way.x == 0 ? to.y : y_at(std::min(to.x, (column + 1) * one_u + half_size));
    const auto [low, high] = std::minmax(enters, leaves);
    // A line through the very corner of a tile is stopped by it, or walls set corner to corner would leak.
    const Length graze = half_size == 0 && way.x != 0 && way.y != 0 ? 1 : 0;
    const Length top = std::max(low - graze, std::min(from.y, to.y)) - half_size;
    return {column, tile_of(top), column + 1, tile_of(high + std::max(half_size - 1, 0)) + 1};
}

/// A cheap overestimate of `swept_in_column` for each column in turn. It is the band about the whole line,
/// and does not stop at the line's ends.
class Swathe {
public:
    Swathe(Vec2 from, Vec2 to, Length half_size, std::int32_t column) {
        const Vec2 way = to - from;
        if (way.x == 0 || std::abs(way.y) / steepest > way.x) {
            return;
        }
        slope_ = way.y * one_row / way.x;
        const std::int64_t middle = from.y * one_row + slope_ * (column * one_u + one_u / 2 - from.x);
        const std::int64_t spread =
            std::abs(slope_) * (half_size + one_u / 2) + (half_size + slack) * one_row;
        top_ = (middle - spread) / one_u;
        bottom_ = (middle + spread) / one_u;
    }

    std::int64_t top() const { return top_ >> row_bits; }
    std::int64_t bottom() const { return bottom_ >> row_bits; }
    void next_column() {
        top_ += slope_;
        bottom_ += slope_;
    }

private:
    static constexpr int row_bits = 24;
    static constexpr std::int64_t one_row = 1 << row_bits;
    /// A steeper line crosses few columns. Its swathe is left off the map, where it proves nothing.
    static constexpr Length steepest = 64;
    /// This margin covers a graze, the rounding of the exact height, and the rounding of the slope across the
    /// widest map.
    static constexpr Length slack = 3;

    std::int64_t slope_ = 0;
    std::int64_t top_ = -one_row;
    std::int64_t bottom_ = 0;
};

} // namespace

TileMap::TileMap(std::int32_t width, std::int32_t height, Tile tile) : width_(width), height_(height) {
    SKERRY_ASSERT(width >= 0 && width <= max_map_size);
    SKERRY_ASSERT(height >= 0 && height <= max_map_size);
    tiles_.assign(static_cast<std::size_t>(width) * height, Tile::floor);
    obstacles_.resize(patch_of({width, height}) + 1);
    obstacle_bits_.resize(tiles_.size() / 8 + sizeof(std::uint64_t));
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
    obstacle_bits_[column_bit(at) / 8] ^= static_cast<std::uint8_t>(std::abs(change) << column_bit(at) % 8);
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

void TileMap::fill(std::span<const TileRect> areas, Tile tile) {
    if (areas.empty()) {
        return;
    }
    // Each rectangle marks only its corners. The sum of the marks above and to the left of a tile is then the
    // number of rectangles that cover it.
    const std::size_t stride = static_cast<std::size_t>(width_) + 1;
    std::vector<std::int32_t> marks(stride * (height_ + 1));
    const auto mark = [&](std::int32_t x, std::int32_t y) -> std::int32_t& {
        return marks[stride * std::clamp(y, 0, height_) + std::clamp(x, 0, width_)];
    };
    for (const TileRect area : areas) {
        if (area.x0 < area.x1 && area.y0 < area.y1) {
            ++mark(area.x0, area.y0);
            --mark(area.x1, area.y0);
            --mark(area.x0, area.y1);
            ++mark(area.x1, area.y1);
        }
    }
    std::vector<std::int32_t> covering(width_);
    for (std::int32_t y = 0; y < height_; ++y) {
        std::int32_t in_row = 0;
        for (std::int32_t x = 0; x < width_; ++x) {
            in_row += marks[stride * y + x];
            covering[x] += in_row;
            if (covering[x] > 0) {
                set({x, y}, tile);
            }
        }
    }
}

bool TileMap::any_in(TileRect area, Barriers barriers) const {
    if (barriers.has(Tile::wall) && (area.x0 < 0 || area.y0 < 0 || area.x1 > width_ || area.y1 > height_)) {
        return true;
    }
    std::uint32_t found = 0;
    for (std::int32_t y = std::max(area.y0, 0); y < std::min(area.y1, height_); ++y) {
        for (std::int32_t x = std::max(area.x0, 0); x < std::min(area.x1, width_); ++x) {
            found |= 1U << index_of(tiles_[y * width_ + x]);
        }
    }
    return (found & barriers.bits) != 0;
}

inline bool TileMap::only_floor_in_column(std::int32_t column, std::int64_t top, std::int64_t bottom) const {
    constexpr std::int64_t most_rows = 57;
    const std::int64_t rows = bottom - top + 1;
    if (column < 0 || column >= width_ || top < 0 || bottom >= height_ || rows > most_rows) {
        return false;
    }
    const std::size_t first = column_bit({column, 0}) + top;
    std::uint64_t word = 0;
    std::memcpy(&word, &obstacle_bits_[first / 8], sizeof word);
    static_assert(std::endian::native == std::endian::little);
    return (word >> first % 8 << (64 - rows)) == 0;
}

bool TileMap::fits(Vec2 centre, Length half_size, Barriers barriers) const {
    const Length last = std::max(half_size - 1, 0);
    return plain_floor(centre, half_size) ||
           !any_in({tile_of(centre.x - half_size), tile_of(centre.y - half_size),
                    tile_of(centre.x + last) + 1, tile_of(centre.y + last) + 1},
                   barriers);
}

bool TileMap::passes(Vec2 from, Vec2 to, Length half_size, Barriers barriers) const {
    // Ordering the ends makes the answer the same both ways, so whoever can be seen can also see.
    if (std::pair(to.x, to.y) < std::pair(from.x, from.y)) {
        std::swap(from, to);
    }
    const TileAt least = tile_of(Vec2{from.x - half_size, std::min(from.y, to.y) - half_size});
    const TileAt most = tile_of(Vec2{to.x + half_size, std::max(from.y, to.y) + half_size});
    return (holds(least) && holds(most) && only_floor_about({least.x, least.y, most.x + 1, most.y + 1})) ||
           sweeps_clear(from, to, half_size, barriers);
}

bool TileMap::sweeps_clear(Vec2 from, Vec2 to, Length half_size, Barriers barriers) const {
    const std::int32_t first = tile_of(from.x - half_size);
    const std::int32_t last = tile_of(to.x + std::max(half_size - 1, 0));
    Swathe swathe(from, to, half_size, first);
    for (std::int32_t column = first; column <= last; ++column, swathe.next_column()) {
        if (!only_floor_in_column(column, swathe.top(), swathe.bottom()) &&
            any_in(swept_in_column(from, to, half_size, column), barriers)) {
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
