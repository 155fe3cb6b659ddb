#pragma once

#include "client/view/draw/pen.hpp"
#include "shared/world/catalogue.hpp"

namespace skerry::view {

/// Draws the visible tiles. Ground and walls are separate layers, so that telegraphs can be drawn between
/// them: no attack hits through a wall.
class Terrain {
public:
    Terrain(Canvas& canvas, const Camera& camera, const world::TileMap& map, const world::Palette& palette);

    /// Draws the sea, shores and ground. The canvas must have been cleared to the palette's water colour.
    void draw_ground(double seconds) const;
    void draw_walls() const;

private:
    /// One band of the shore, such as the shallows: the land's outline, grown outward and moved down.
    struct ShoreBand {
        float grow = 0;
        float drop = 0;
    };

    world::Tile tile(int x, int y) const;
    bool is_land(int x, int y) const { return tile(x, y) != world::Tile::water; }
    bool is_wall(int x, int y) const { return tile(x, y) == world::Tile::wall; }
    bool on_coast(int x, int y) const;
    Colour ground_colour(int x, int y) const;

    template <typename Draw>
    void each_tile(const Draw& draw) const;
    void draw_ripple(int x, int y, double seconds) const;
    void draw_band(int x, int y, ShoreBand band, Colour colour) const;
    void draw_decoration(int x, int y) const;
    void draw_wall(int x, int y) const;
    void draw_gate(int x, int y) const;

    Pen pen_;
    world::TileRect seen_;
    const world::TileMap* map_;
    world::Palette palette_;
};

} // namespace skerry::view
