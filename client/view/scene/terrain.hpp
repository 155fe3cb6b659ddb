#pragma once

#include "client/view/draw/pen.hpp"
#include "shared/world/catalogue.hpp"

namespace skerry::view {

/// The tiles that are on screen, with what is needed to draw them.
struct TileView {
    TileView(Canvas& canvas, const Camera& camera, const world::TileMap& whole, const world::Palette& colours,
             world::Ground pattern);

    /// The simulation walls the map in, but an island reads better with sea all round it.
    world::Tile tile(int x, int y) const { return map->holds({x, y}) ? map->at({x, y}) : world::Tile::water; }
    bool is_land(int x, int y) const { return tile(x, y) != world::Tile::water; }
    bool is_wall(int x, int y) const { return tile(x, y) == world::Tile::wall; }
    bool on_coast(int x, int y) const;
    /// Whether it is a tile of home, or a rock that stands among them.
    bool at_home(int x, int y) const;

    template <typename Draw>
    void each(const Draw& draw) const {
        for (int y = seen.y0; y < seen.y1; ++y) {
            for (int x = seen.x0; x < seen.x1; ++x) {
                draw(x, y);
            }
        }
    }

    Pen pen;
    world::TileRect seen;
    const world::TileMap* map;
    world::Palette palette;
    world::Ground ground;
    bool detailed; ///< False when tiles are too small for tufts and stones to be seen.
};

/// Remembers the swell of the ground at the points on screen, because each costs eight sines.
class SwellCache {
public:
    struct Swell {
        float broad = 0;
        float fine = 0;
    };

    /// Gives the swell at a point of a grid that has `per_tile` points to a tile.
    Swell at(int column, int row, int per_tile);

private:
    struct Entry {
        std::optional<Point> place;
        Swell swell;
    };

    std::vector<Entry> entries_;
};

constexpr Box square_of(int x, int y) {
    return Box::sized({real(x), real(y)}, {1, 1});
}

/// Draws the sea and the shore, and fills the land with its plain colours. The canvas must have been cleared
/// to the palette's water colour.
void draw_coast(const TileView& tiles, double seconds);
/// Draws the broad patches of light and shade, beach and lawn, that break up the plain colours.
void draw_patches(const TileView& tiles, SwellCache& swells);
/// Draws the small things on the floor that tell one Ground from another.
void draw_floor_details(const TileView& tiles, double seconds);
void draw_walls_and_gates(const TileView& tiles, double seconds);

} // namespace skerry::view
