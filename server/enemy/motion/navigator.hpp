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
    /// Renews the allowance. Hasty searches visit far fewer points, and their paths may be a quarter longer.
    void begin_tick(bool hasty = false);

    /// Works out the regions for such a body, and keeps them from then on.
    void prepare_for(const world::TileMap& map, Length half_size, world::Barriers barriers);
    /// Brings all the regions up to date, if the map has changed.
    void survey(const world::TileMap& map);
    /// The regions as they were last surveyed, for a body that it has been prepared for.
    const Regions& regions(Length half_size, world::Barriers barriers) const;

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

    /// A square of the lattice, which is given storage only when a search comes to it.
    struct Page {
        std::uint32_t search = 0;
        std::uint32_t first_point = 0;
    };

    struct Labelling {
        world::Barriers barriers;
        std::uint64_t map = 0; ///< Its fingerprint.
        Regions regions;
    };

    std::size_t find_labelling(Length half_size, world::Barriers barriers) const;

    // These follow from the map alone, so no result depends on when they were worked out.
    std::vector<Labelling> labellings_;

    // Storage only: nothing here outlives a search, apart from the last two, which last a tick.
    std::vector<Page> pages_;
    std::vector<Point> points_;
    std::vector<std::uint64_t> open_;
    std::vector<Vec2> path_;
    std::uint32_t search_ = 0;
    std::int32_t allowance_ = 0;
    bool hasty_ = false;
};

} // namespace skerry::enemy::motion
