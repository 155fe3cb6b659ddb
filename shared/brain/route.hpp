#pragma once

#include "shared/world/tile_map.hpp"

#include <optional>
#include <span>
#include <vector>

namespace skerry::brain {

/// A destination. It is reached anywhere within `reach` of `at` from which `at` can be seen.
struct Goal {
    Vec2 at;
    Length reach = 0;
};

/// Only this many goals are searched for at once, so that a horde costs no more than a patrol.
constexpr std::size_t max_goals = 24;

/// A path across the map that a player's body fits through.
class Route {
public:
    /// Finds a path to the goal that is the fewest tiles away. Fails if no goal can be reached.
    static std::optional<Route> to_nearest(const world::TileMap& map, Vec2 from, Length half_size,
                                           std::span<const Goal> goals);
    /// Gives a route with no search, if nothing bars the straight way to the goal.
    static std::optional<Route> straight_to(const world::TileMap& map, Vec2 from, Length half_size,
                                            Vec2 goal);
    static std::optional<Route> to_home(const world::TileMap& map, Vec2 from, Length half_size);

    /// Returns the index of the goal that this route leads to.
    std::size_t goal() const { return goal_; }
    /// Returns the point to walk straight toward from `from`, and drops the waypoints before it.
    Vec2 next(const world::TileMap& map, Vec2 from);

private:
    Route(std::vector<Vec2> waypoints, std::size_t goal, Length half_size)
        : waypoints_(std::move(waypoints)), goal_(goal), half_size_(half_size) {}

    std::vector<Vec2> waypoints_; ///< In reverse order, so the next waypoint is the last.
    std::size_t goal_;
    Length half_size_;
};

} // namespace skerry::brain
