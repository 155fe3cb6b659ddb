#pragma once

#include "shared/core/fields.hpp"
#include "shared/world/tile_map.hpp"

#include <cstdint>
#include <optional>
#include <vector>

namespace skerry::enemy::motion {

struct Journey {
    Vec2 from;
    Vec2 to;
    Length half_size = 0;
    world::Barriers barriers;
};

/// The next straight stretch of a journey.
struct Leg {
    std::optional<Vec2> waypoint; ///< Absent: straight to the goal.
    Length beyond = 0;            ///< The length of the path after the waypoint.
    bool reachable = true;        ///< If not, the path leads as near as it can.
    std::int32_t effort = 0;      ///< Points that the search visited.
};
SKERRY_FIELDS(Leg, waypoint, beyond, reachable, effort)

/// Finds ways round terrain with A*. Its graph is the lattice of half tiles: a gap's middle always lies on
/// it, so a body of any size is offered exactly the gaps that it fits through.
class Navigator {
public:
    /// Renews the allowance of search that all callers share for one tick.
    void begin_tick();

    /// Absent when the allowance has run out: ask again on the next tick.
    std::optional<Leg> plan(const world::TileMap& map, const Journey& journey);

private:
    class Search;

    struct Point {
        std::uint32_t search = 0; ///< The rest is stale unless this is the current search.
        Length cost = 0;
        std::uint8_t came_by = 0;
        bool fits = false;
        bool closed = false;
    };

    // Storage only: nothing here outlives a search, apart from the allowance, which lasts a tick.
    std::vector<Point> points_;
    std::vector<std::uint64_t> open_;
    std::vector<Vec2> path_;
    std::uint32_t search_ = 0;
    std::int32_t allowance_ = 0;
};

} // namespace skerry::enemy::motion
