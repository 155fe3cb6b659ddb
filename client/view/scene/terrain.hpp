#pragma once

#include "client/view/draw/camera.hpp"
#include "shared/world/catalogue.hpp"

namespace skerry::view {

/// The tiles that a camera sees, in two layers with the telegraphs between them: nothing hits through a wall.
class Terrain {
public:
    Terrain(Canvas& canvas, const Camera& camera, const world::TileMap& map, const world::Palette& palette);

    /// Sea, shores and ground, on a canvas cleared to the palette's water.
    void draw_ground(double seconds) const;
    void draw_walls() const;

private:
    /// A copy of the land's outline, grown outward and moved down.
    struct Shelf {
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
    void draw_shelf(int x, int y, Shelf shelf, Colour colour) const;
    void draw_growth(int x, int y) const;
    void draw_wall(int x, int y) const;
    void draw_gate(int x, int y) const;

    Pen pen_;
    world::TileRect seen_;
    const world::TileMap* map_;
    world::Palette palette_;
};

} // namespace skerry::view
