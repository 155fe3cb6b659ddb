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

/// Players pass through each other, so bots with one errand would stand on one spot. This bends the `wanted`
/// step, which may be none, away from a friend in an earlier seat. One who stands steps across `facing`.
Vec2 clear_of_friends(const replica::WorldView& view, const replica::ShownPlayer& me, Vec2 wanted,
                      Angle facing);

} // namespace skerry::brain
