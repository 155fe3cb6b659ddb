#pragma once

#include "client/link/view.hpp"
#include "client/view/draw/pen.hpp"

namespace skerry::view {

/// The whole map, with a dot for each living enemy. It remembers only terrain, so no dot can outlive its
/// enemy.
class Minimap {
public:
    /// Fits the map into `room`, against its top right corner, and gives the part of it that was used.
    Box draw(const Pen& pen, Box room, const link::View& view);

private:
    struct Strip {
        Box tiles;
        world::Tile tile{};
    };

    void survey();

    std::shared_ptr<const world::TileMap> map_;
    std::vector<Strip> strips_;
};

} // namespace skerry::view
