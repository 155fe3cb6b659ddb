#pragma once

#include "server/enemy/motion/journey.hpp"
#include "server/enemy/motion/regions.hpp"
#include "shared/core/fields.hpp"

#include <cstdint>
#include <optional>
#include <vector>

namespace skerry::enemy::motion {

/// The next straight stretch of a journey.
struct Leg {
    std::optional<Vec2> waypoint; ///< Absent: straight to the goal.
    Length beyond = 0;            ///< The length of the path after the waypoint.
    bool reachable = true;        ///< If not, the path leads as near as it can.
    std::int32_t effort = 0;      ///< Points that the search visited.
};
SKERRY_FIELDS(Leg, waypoint, beyond, reachable, effort)

/// The least and the most points that a search may be allowed to visit.
constexpr std::int32_t shortest_search = 256;
constexpr std::int32_t longest_search = 60000;

/// Finds ways round terrain with A*, over the lattice of half tiles. It keeps count of an allowance of points
/// that all searches of a tick share, and its callers keep within that.
class Navigator {
public:
    /// Renews the allowance. The map may change only between ticks.
    void begin_tick();

    /// Sets storage aside for such a body, so that its first journey allocates none for regions.
    void prepare_for(const world::TileMap& map, Length half_size, world::Barriers barriers);

    /// Whether there is any way to the goal. It takes no search, and none of the allowance.
    bool can_reach(const world::TileMap& map, const Journey& journey);

    /// Absent if `limit` points were too few. The longest search instead leads as near as it got.
    std::optional<Leg> plan(const world::TileMap& map, const Journey& journey,
                            std::int32_t limit = longest_search);

    /// Whether a search may go ahead of those that are waiting. The less of the allowance is left, the
    /// shorter it must be, so long searches never crowd out short ones.
    bool admits_at_once(std::int32_t limit) const;
    bool has_allowance() const { return allowance_ > 0; }

private:
    class Search;

    struct Point {
        std::uint32_t search = 0; ///< The rest is stale unless this is the current search.
        Length cost = 0;
        std::uint8_t came_by = 0;
        bool fits = false;
        bool closed = false;
    };

    struct Labelling {
        std::int32_t width = 0;
        world::Barriers barriers;
        bool stale = true;
        Regions regions;
    };

    Labelling& labelling_for(Length half_size, world::Barriers barriers);
    const Regions& regions_for(const world::TileMap& map, const Journey& journey);

    // These follow from the map alone, so no result depends on when they were worked out.
    std::vector<Labelling> labellings_;
    std::vector<world::Tile> labelled_tiles_;
    std::int32_t labelled_width_ = 0;
    bool map_checked_ = false;

    // Storage only: nothing here outlives a search, apart from the allowance, which lasts a tick.
    std::vector<Point> points_;
    std::vector<std::uint64_t> open_;
    std::vector<Vec2> path_;
    std::uint32_t search_ = 0;
    std::int32_t allowance_ = 0;
};

} // namespace skerry::enemy::motion
