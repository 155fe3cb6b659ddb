#pragma once

#include "shared/world/tile_map.hpp"

#include <algorithm>
#include <cstdlib>

namespace skerry::enemy::motion {

/// Ways round terrain run over points this far apart. A gap's middle is always such a point, so a body of any
/// size is offered exactly the gaps that it fits through.
constexpr Length lattice = one_u / 2;
constexpr Length lattice_diagonal = 707;

/// A body, where it is and where it wants to be.
struct Journey {
    Vec2 from;
    Vec2 to;
    Length half_size = 0;
    world::Barriers barriers;
    Length goal_half_size = 0; ///< Of whoever stands at `to`.
};

/// Where the body would be on touching its goal, if it went straight there.
inline Vec2 point_of_contact(const Journey& journey) {
    const Vec2 back = journey.from - journey.to;
    const Length apart = std::max(std::abs(back.x), std::abs(back.y));
    const Length touching = journey.half_size + journey.goal_half_size;
    return apart <= touching ? journey.from : journey.to + scaled(back, touching, apart);
}

/// Whether the whole body can go straight up to its goal.
inline bool lane_is_clear(const world::TileMap& map, const Journey& journey) {
    return map.passes(journey.from, point_of_contact(journey), journey.half_size, journey.barriers);
}

/// A goal with no room for the body, such as a player beside a wall, is reached by touching it.
inline bool touches_goal(const world::TileMap& map, const Journey& journey, Vec2 at) {
    return edge_distance(at, journey.half_size, journey.to) <= lattice_diagonal &&
           map.in_sight(at, journey.to);
}

} // namespace skerry::enemy::motion
