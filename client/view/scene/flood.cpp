#include "client/view/scene/flood.hpp"

#include "client/view/scene/noise.hpp"

namespace skerry::view {
namespace {

constexpr Colour flood_trough = rgb(0x14609c);
constexpr Colour flood_crest = rgb(0x2f9cc8);

/// The water's colour at a corner of the tiles. It is clear where only the sea meets there.
Colour flood_colour(const world::TileMap& map, world::TileAt corner, double seconds) {
    bool ashore = false;
    for (int i = 0; i < 4; ++i) {
        ashore = ashore || map.at({corner.x - i % 2, corner.y - i / 2}) != world::Tile::water;
    }
    const float swell = wave(0.27 * corner.x + 0.11 * corner.y - 0.7 * seconds);
    return faded(mix(flood_trough, flood_crest, 0.5F + 0.5F * swell), ashore ? 0.8F : 0);
}

Colour flood_between(Colour from, Colour to, float part) {
    Colour colour = mix(from, to, part);
    colour.a = static_cast<std::uint8_t>(std::lerp(real(from.a), real(to.a), std::clamp(part, 0.0F, 1.0F)));
    return colour;
}

void flood_tile(const Pen& pen, const Polygon& piece, const world::TileMap& map, world::TileAt tile,
                double seconds) {
    std::array<Colour, 4> corners;
    for (int i = 0; i < 4; ++i) {
        corners[i] = flood_colour(map, {tile.x + i % 2, tile.y + i / 2}, seconds);
    }
    const auto colour_at = [&](Point at) {
        const Point in = at - Point{real(tile.x), real(tile.y)};
        return flood_between(flood_between(corners[0], corners[1], in.x),
                             flood_between(corners[2], corners[3], in.x), in.y);
    };
    for (std::size_t i = 2; i < piece.size(); ++i) {
        pen.triangle({piece[0], piece[i - 1], piece[i]},
                     {colour_at(piece[0]), colour_at(piece[i - 1]), colour_at(piece[i])});
    }
}

/// A white wavelet that swells, runs across its tile and sinks again.
void draw_wavelet(const Pen& pen, world::TileAt tile, double seconds) {
    Random random = random_at(tile.x, tile.y);
    const float spent = cycle_part(0.8 * seconds + roll(random, 0, 1));
    const Point at{real(tile.x) + 0.35F + 0.3F * spent, real(tile.y) + roll(random, 0.25F, 0.8F)};
    const Pen wavelet = pen.moved(at).scaled(std::sin(pi * spent));
    for (const float side : {-0.17F, 0.17F}) {
        wavelet.ring({side, -0.13F}, 0.19F, 0.06F, rgb(0xdcf6ff), {0.14F * pi, 0.86F * pi});
    }
}

bool convex_holds(const Polygon& polygon, Point place) {
    for (std::size_t i = 0; i < polygon.size(); ++i) {
        if (cross(polygon[(i + 1) % polygon.size()] - polygon[i], place - polygon[i]) < -1e-4F) {
            return false;
        }
    }
    return true;
}

/// The tiles along one axis that the polygon touches, of the `count` that the map has.
Range<int> tiles_spanned(const Polygon& polygon, float Point::* axis, int count) {
    const auto [least, most] = std::ranges::minmax(polygon, {}, axis);
    return {std::max(static_cast<int>(least.*axis), 0), std::min(static_cast<int>(most.*axis), count - 1)};
}

Polygon strip_of(const Polygon& polygon, Point direction, int from) {
    return clipped(clipped(polygon, direction, real(from + 1)), direction * -1, -real(from));
}

/// Calls `draw` with each tile that the polygon touches, and the piece of the polygon that lies on it.
template <typename Draw>
void each_tile_piece(const Polygon& polygon, const world::TileMap& map, const Draw& draw) {
    const Range<int> rows = tiles_spanned(polygon, &Point::y, map.height());
    for (int y = rows.min; y <= rows.max; ++y) {
        const Polygon row = strip_of(polygon, {0, 1}, y);
        if (row.size() < 3) {
            continue;
        }
        const Range<int> columns = tiles_spanned(row, &Point::x, map.width());
        for (int x = columns.min; x <= columns.max; ++x) {
            draw(world::TileAt{x, y}, strip_of(row, {1, 0}, x));
        }
    }
}

} // namespace

void draw_flood(const Pen& pen, std::span<const Polygon> parts, const world::TileMap& map, double seconds) {
    std::vector<world::TileAt> covered;
    for (const Polygon& part : parts) {
        each_tile_piece(part, map, [&](world::TileAt tile, const Polygon& piece) {
            flood_tile(pen, piece, map, tile, seconds);
            if (map.at(tile) != world::Tile::water &&
                convex_holds(part, {real(tile.x) + 0.5F, real(tile.y) + 0.51F})) {
                covered.push_back(tile);
            }
        });
    }
    for (const world::TileAt tile : covered) {
        draw_wavelet(pen, tile, seconds);
    }
}

} // namespace skerry::view
