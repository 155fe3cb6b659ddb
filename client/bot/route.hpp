#pragma once

#include "shared/world/tile_map.hpp"

#include <optional>
#include <span>
#include <vector>

namespace skerry::bot {

/// A place to get to: anywhere within `reach` of it from which it can be seen.
struct Goal {
    Vec2 at;
    Length reach = 0;
};

/// A way across the map for a player's body.
class Route {
public:
    /// To the goal that is the fewest tiles away. Absent if none can be reached.
    static std::optional<Route> to_nearest(const world::TileMap& map, Vec2 from, Length half_size,
                                           std::span<const Goal> goals);
    static std::optional<Route> to_home(const world::TileMap& map, Vec2 from, Length half_size);

    /// The index of the goal that it leads to.
    std::size_t goal() const { return goal_; }
    /// The point to walk straight at from here.
    Vec2 next(const world::TileMap& map, Vec2 from);

private:
    Route(std::vector<Vec2> waypoints, std::size_t goal, Length half_size)
        : waypoints_(std::move(waypoints)), goal_(goal), half_size_(half_size) {}

    std::vector<Vec2> waypoints_; ///< The last is the next.
    std::size_t goal_;
    Length half_size_;
};

} // namespace skerry::bot
