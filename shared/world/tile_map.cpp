#include "shared/world/tile_map.hpp"

#include "shared/core/errors.hpp"
#include "shared/core/random.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

namespace skerry::world {
namespace {

/// This makes the answer the same both ways, so whoever can be seen can also see.
void order_ends(Vec2& from, Vec2& to) {
    if (std::pair(to.x, to.y) < std::pair(from.x, from.y)) {
        std::swap(from, to);
    }
}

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

/// A cheap overestimate of the tiles that a body covers in each column in turn. It is the band about the
/// whole line. With the axes swapped it does the same for rows.
class Swathe {
public:
    Swathe(Vec2 from, Vec2 to, Length half_size, TileRect box)
        : top_(box.y0 * one_row), rows_(box.y1 - box.y0) {
        const Vec2 way = to - from;
        if (std::abs(way.x) < one_u) {
            return;
        }
        slope_ = way.y * one_row / way.x;
        const std::int64_t middle = from.y * one_row + slope_ * (box.x0 * one_u + one_u / 2 - from.x);
        const std::int64_t spread =
            std::abs(slope_) * (half_size + one_u / 2 + slack) + (half_size + slack) * one_row;
        top_ = (middle - spread) / one_u;
        rows_ = (2 * spread / one_u >> row_bits) + 2;
    }

    /// The columns are counted from the box's first. Near the ends of the line a row may be outside the box.
    std::int64_t top(std::int32_t column) const { return (top_ + column * slope_) >> row_bits; }
    /// It covers no more than this many rows of any column.
    std::int64_t rows() const { return rows_; }

private:
    static constexpr int row_bits = 24;
    static constexpr std::int64_t one_row = 1 << row_bits;
    /// This margin covers a graze, the rounding of the exact height, and the rounding of the slope across the
    /// widest map.
    static constexpr Length slack = 3;

    std::int64_t slope_ = 0;
    std::int64_t top_;
    std::int64_t rows_;
};

/// One load gives at least this many bits, wherever in a byte they begin.
constexpr std::int64_t bits_in_a_load = 57;

/// The tiles' bits have this many spare on either side, so that a load may begin or end off the map.
constexpr std::int64_t spare_bits = 128;

std::uint64_t load_bits(const std::uint8_t* bits, std::int64_t first) {
    const auto bit = static_cast<std::size_t>(first + spare_bits);
    std::uint64_t word = 0;
    std::memcpy(&word, bits + bit / 8, sizeof word);
    static_assert(std::endian::native == std::endian::little);
    return word >> bit % 8;
}

constexpr std::uint64_t low_bits(std::int64_t count) {
    return (std::uint64_t{1} << count) - 1;
}

void flip_bit(std::vector<std::uint8_t>& bits, std::size_t bit) {
    bits[(bit + spare_bits) / 8] ^= static_cast<std::uint8_t>(1U << bit % 8);
}

constexpr Vec2 swapped(Vec2 v) {
    return {v.y, v.x};
}
constexpr TileRect swapped(TileRect area) {
    return {area.y0, area.x0, area.y1, area.x1};
}

template <typename Shape>
Shape swapped_if(bool wanted, Shape shape) {
    return wanted ? swapped(shape) : shape;
}

/// Shows `stops` each column of a swathe that is taller than one load, until it says yes.
template <typename Stops>
bool any_tall_column_stops(const Swathe& swathe, TileRect box, const std::uint8_t* bits, std::int64_t rows,
                           const Stops& stops) {
    for (std::int32_t column = box.x0; column < box.x1; ++column) {
        const std::int64_t first = swathe.top(column - box.x0);
        const std::int64_t end = std::min<std::int64_t>(first + swathe.rows(), box.y1);
        for (std::int64_t top = std::max<std::int64_t>(first, box.y0); top < end; top += bits_in_a_load) {
            if (stops(column, top,
                      load_bits(bits, column * rows + top) & low_bits(std::min(end - top, bits_in_a_load)))) {
                return true;
            }
        }
    }
    return false;
}

} // namespace

TileMap::TileMap(std::int32_t width, std::int32_t height, Tile tile) : width_(width), height_(height) {
    SKERRY_ASSERT(width >= 0 && width <= max_map_size);
    SKERRY_ASSERT(height >= 0 && height <= max_map_size);
    tiles_.assign(static_cast<std::size_t>(width) * height, Tile::floor);
    obstacles_.resize(patch_of({width, height}) + 1);
    tile_counts_[index_of(Tile::floor)] = width * height;
    bits_by_row_.resize((tiles_.size() + 2 * spare_bits) / 8 + 1);
    bits_by_column_.resize(bits_by_row_.size());
    fingerprint_ = core::mix(width, height);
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
    --tile_counts_[index_of(was)];
    ++tile_counts_[index_of(tile)];
    const std::size_t place = static_cast<std::size_t>(at.y) * width_ + at.x;
    fingerprint_ ^= core::mix(place, index_of(was)) ^ core::mix(place, index_of(tile));
    const int change = (tile != Tile::floor ? 1 : 0) - (was != Tile::floor ? 1 : 0);
    if (change == 0) {
        return;
    }
    count_obstacle(at, change);
    flip_bit(bits_by_row_, place);
    flip_bit(bits_by_column_, static_cast<std::size_t>(at.x) * height_ + at.y);
    std::uint16_t& count = district_obstacles_[district_of(at.x / district_tiles, at.y / district_tiles)];
    count = static_cast<std::uint16_t>(count + change);
}

Barriers TileMap::present(Barriers barriers) const {
    // There is always the wall round the map.
    Barriers here = Barriers{}.with(Tile::wall);
    for (std::size_t tile = 0; tile < tile_counts_.size(); ++tile) {
        here = tile_counts_[tile] > 0 ? here.with(static_cast<Tile>(tile)) : here;
    }
    return {static_cast<std::uint8_t>(here.bits & barriers.bits)};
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

bool TileMap::fits(Vec2 centre, Length half_size, Barriers barriers) const {
    const Length last = std::max(half_size - 1, 0);
    return plain_floor(centre, half_size) ||
           !any_in({tile_of(centre.x - half_size), tile_of(centre.y - half_size),
                    tile_of(centre.x + last) + 1, tile_of(centre.y + last) + 1},
                   barriers);
}

[[gnu::noinline]] bool TileMap::passes_plainly(Vec2 from, Vec2 to, Length half_size,
                                               Barriers barriers) const {
    order_ends(from, to);
    const std::int32_t last = tile_of(to.x + std::max(half_size - 1, 0));
    for (std::int32_t column = tile_of(from.x - half_size); column <= last; ++column) {
        if (any_in(swept_in_column(from, to, half_size, column), barriers)) {
            return false;
        }
    }
    return true;
}

[[gnu::hot, gnu::flatten]] bool TileMap::passes(Vec2 from, Vec2 to, Length half_size,
                                                Barriers barriers) const {
    const Length last = std::max(half_size - 1, 0);
    const Vec2 least{std::min(from.x, to.x) - half_size, std::min(from.y, to.y) - half_size};
    const Vec2 most{std::max(from.x, to.x) + last, std::max(from.y, to.y) + last};
    if (least.x < 0 || least.y < 0 || most.x >= width_ * one_u || most.y >= height_ * one_u) {
        return passes_plainly(from, to, half_size, barriers);
    }
    if (tile_counts_[index_of(Tile::floor)] == width_ * height_ ||
        plain_floor(from, half_size + std::max(std::abs(to.x - from.x), std::abs(to.y - from.y)))) {
        return true;
    }
    order_ends(from, to);
    return sweeps_clear(from, to, half_size, barriers,
                        {least.x / one_u, least.y / one_u, most.x / one_u + 1, most.y / one_u + 1});
}

/// The swathe is read as words of bits along the line's longer axis, which takes the fewest. It is written as
/// if that were always down the columns. Only a tile that is not floor calls for the exact test.
[[gnu::hot, gnu::flatten, gnu::noinline]] bool TileMap::sweeps_clear(Vec2 from, Vec2 to, Length half_size,
                                                                     Barriers barriers, TileRect box) const {
    const bool by_row = to.x - from.x > std::abs(to.y - from.y);
    box = swapped_if(by_row, box);
    const Swathe swathe(swapped_if(by_row, from), swapped_if(by_row, to), half_size, box);
    const std::uint8_t* const bits = by_row ? bits_by_row_.data() : bits_by_column_.data();
    const std::int64_t rows = by_row ? width_ : height_;
    const auto stops = [&](std::int32_t column, std::int64_t top, std::uint64_t word) {
        for (; word != 0; word &= word - 1) {
            const auto row = static_cast<std::int32_t>(top + std::countr_zero(word));
            const TileAt tile = by_row ? TileAt{row, column} : TileAt{column, row};
            if (row >= box.y0 && row < box.y1 && barriers.has(tiles_[tile.y * width_ + tile.x]) &&
                swept_in_column(from, to, half_size, tile.x).holds(tile)) {
                return true;
            }
        }
        return false;
    };
    // A line that is nearly along the axis has few columns, and takes several loads for each.
    if (swathe.rows() > bits_in_a_load) {
        return !any_tall_column_stops(swathe, box, bits, rows, stops);
    }
    // A long line crosses open country a district at a time.
    const auto is_open_country = [&](std::int32_t first, std::int32_t end) {
        const auto [top, last_top] = std::minmax({swathe.top(first - box.x0), swathe.top(end - 1 - box.x0)});
        const TileRect area{first, std::max(static_cast<std::int32_t>(top), box.y0), end,
                            std::min(static_cast<std::int32_t>(last_top + swathe.rows()), box.y1)};
        return only_floor_about(swapped_if(by_row, area));
    };
    const std::uint64_t mask = low_bits(swathe.rows());
    for (std::int32_t first = box.x0; first < box.x1; first += district_tiles) {
        const std::int32_t end = std::min(first + district_tiles, box.x1);
        if (end - first == district_tiles && is_open_country(first, end)) {
            continue;
        }
        for (std::int32_t column = first; column < end; ++column) {
            const std::int64_t top = swathe.top(column - box.x0);
            const std::uint64_t word = load_bits(bits, column * rows + top) & mask;
            if (word != 0 && stops(column, top, word)) [[unlikely]] {
                return false;
            }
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
