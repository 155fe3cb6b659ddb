#pragma once

#include "client/link/view.hpp"
#include "client/view/draw/pen.hpp"

namespace skerry::view {

/// Draws the whole map, with a dot for each living enemy. Only terrain is cached, so no dot can go stale.
class Minimap {
public:
    /// Returns the largest area of the map's shape at the top centre of `room`.
    static Box fitted(Box room, const world::TileMap& map);
    /// Draws the map in that area, and returns it. `marks` scales the dots and arrows.
    Box draw(const Pen& pen, Box room, const link::View& view, float marks = 1);

private:
    struct Strip {
        Box tiles;
        world::Tile tile{};
    };

    void rebuild_strips();

    std::shared_ptr<const world::TileMap> map_;
    std::vector<Strip> strips_;
};

} // namespace skerry::view
