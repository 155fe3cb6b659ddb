#pragma once

#include "shared/replica/world_view.hpp"

#include <vector>

namespace skerry::brain {

/// The bodies that a player's next steps could meet. Routes know only the terrain.
class Crowd {
public:
    Crowd(const replica::WorldView& view, Vec2 at);

    /// Whether a step in that direction would run into a body.
    bool blocks(Vec2 way) const;
    /// Returns the step that turns least from `wanted` and is free. Among bodies all round, it is `wanted`.
    Vec2 way_round(const world::TileMap& map, Vec2 wanted) const;

private:
    Vec2 at_;
    Length half_size_;
    std::vector<world::Body> bodies_; ///< Each is grown by the player's size.
};

} // namespace skerry::brain
