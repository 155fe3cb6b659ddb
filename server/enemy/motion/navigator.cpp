#include "server/enemy/motion/navigator.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <cstring>
#include <functional>

namespace skerry::enemy::motion {
namespace {

constexpr Length lattice_diagonal = 707;
constexpr std::int32_t points_per_tick = 20000;
/// This much of the allowance is kept for the searches that have had to wait.
constexpr std::int32_t points_for_the_queue = 8000;
constexpr std::size_t points_in_a_leg = 32;

constexpr std::array<Vec2, 8> lattice_steps{{{lattice, 0},
                                             {0, lattice},
                                             {-lattice, 0},
                                             {0, -lattice},
                                             {lattice, lattice},
                                             {-lattice, lattice},
                                             {-lattice, -lattice},
                                             {lattice, -lattice}}};
constexpr std::uint8_t came_from_start = lattice_steps.size();

/// The length of the shortest way along the lattice's eight directions.
Length octile(Vec2 v) {
    const Length shorter = std::min(std::abs(v.x), std::abs(v.y));
    return std::abs(v.x) + std::abs(v.y) - 2 * shorter + shorter * lattice_diagonal / lattice;
}

/// Takes the least from a heap. `std::pop_heap` picks each child by a branch, half of which are mispredicted,
/// and that would be a third of a search. Here the hole sinks to a leaf by arithmetic, and the last entry
/// fills it.
std::uint64_t pop_least(std::vector<std::uint64_t>& heap) {
    const std::uint64_t least = heap.front();
    const std::size_t last = heap.size() - 1;
    std::size_t hole = 0;
    for (std::size_t child = 1; child < last; child = 2 * hole + 1) {
        child += static_cast<std::size_t>(heap[child + 1] < heap[child]);
        heap[hole] = heap[child];
        hole = child;
    }
    heap[hole] = heap[last];
    std::push_heap(heap.begin(), heap.begin() + static_cast<std::ptrdiff_t>(hole) + 1, std::greater{});
    heap.pop_back();
    return least;
}

/// A goal with no room for the body, such as a player beside a wall, is reached by touching it.
bool touches_goal(const world::TileMap& map, const Journey& journey, Vec2 at) {
    return edge_distance(at, journey.half_size, journey.to) <= lattice_diagonal &&
           map.in_sight(at, journey.to);
}

} // namespace

class Navigator::Search {
public:
    Search(Navigator& navigator, const world::TileMap& map, const Journey& journey)
        : navigator_(navigator), map_(map), journey_(journey), columns_(2 * map.width() + 1),
          goal_fits_(map.fits(journey.to, journey.half_size, journey.barriers)) {}

    std::optional<Leg> run(std::int32_t limit) {
        start();
        std::vector<std::uint64_t>& open = navigator_.open_;
        std::optional<Vec2> nearest;
        Length least_left = INT32_MAX;
        std::int32_t effort = 0;
        while (!open.empty() && effort < limit) {
            const auto index = static_cast<std::int32_t>(pop_least(open) & UINT32_MAX);
            if (navigator_.points_[index].closed) {
                continue;
            }
            const Vec2 at{index % columns_ * lattice, index / columns_ * lattice};
            ++effort;
            --navigator_.allowance_;
            if (arrives(at)) {
                return leg_toward(at, true, effort);
            }
            if (const Length left = octile(journey_.to - at); left < least_left) {
                nearest = at;
                least_left = left;
            }
            expand(at, index);
        }
        if (!open.empty() && limit < longest_search) {
            return std::nullopt;
        }
        // A search that was cut short has not shown that there is no way.
        return nearest ? leg_toward(*nearest, !open.empty(), effort) : Leg{.reachable = false};
    }

private:
    std::int32_t index_at(Vec2 at) const { return at.y / lattice * columns_ + at.x / lattice; }

    Point& point(Vec2 at) { return point(at, index_at(at)); }

    /// No body fits on the map's edge, so a search never steps beyond it.
    Point& point(Vec2 at, std::int32_t index) {
        Point& found = navigator_.points_[index];
        if (found.search != navigator_.search_) {
            found = {navigator_.search_, INT32_MAX, came_from_start,
                     map_.fits(at, journey_.half_size, journey_.barriers)};
        }
        return found;
    }

    bool passes(Vec2 from, Vec2 to) const {
        return map_.passes(from, to, journey_.half_size, journey_.barriers);
    }

    /// Gives whether the body fits there.
    bool offer(Vec2 at, std::int32_t index, Length cost, std::uint8_t came_by) {
        Point& next = point(at, index);
        if (next.fits && !next.closed && cost < next.cost) {
            next.cost = cost;
            next.came_by = came_by;
            // The index in the low bits makes the order total, and so the same with any library's heap.
            const auto estimate = static_cast<std::uint64_t>(std::int64_t{cost} + octile(journey_.to - at));
            navigator_.open_.push_back(estimate << 32U | static_cast<std::uint32_t>(index));
            std::ranges::push_heap(navigator_.open_, std::greater{});
        }
        return next.fits;
    }

    void start() {
        navigator_.points_.resize(static_cast<std::size_t>(columns_) * (2 * map_.height() + 1));
        navigator_.open_.clear();
        ++navigator_.search_;
        const Vec2 corner{journey_.from.x / lattice * lattice, journey_.from.y / lattice * lattice};
        for (const Vec2 offset : {Vec2{}, lattice_steps[0], lattice_steps[1], lattice_steps[4]}) {
            if (const Vec2 at = corner + offset; passes(journey_.from, at)) {
                offer(at, index_at(at), octile(at - journey_.from), came_from_start);
            }
        }
    }

    void expand(Vec2 at, std::int32_t index) {
        Point& here = navigator_.points_[index];
        here.closed = true;
        const auto step = [&](std::uint8_t way, Length cost) {
            return offer(at + lattice_steps[way], index + index_at(lattice_steps[way]), here.cost + cost,
                         way);
        };
        const std::array open{step(0, lattice), step(1, lattice), step(2, lattice), step(3, lattice)};
        // A diagonal lies between two of those, and cuts neither's corner.
        for (std::size_t side = 0; side < open.size(); ++side) {
            if (open[side] && open[(side + 1) % open.size()]) {
                step(static_cast<std::uint8_t>(open.size() + side), lattice_diagonal);
            }
        }
    }

    bool arrives(Vec2 at) const {
        return goal_fits_ ? within(at, journey_.to, lattice_diagonal) && passes(at, journey_.to)
                          : touches_goal(map_, journey_, at);
    }

    Leg leg_toward(Vec2 end, bool reachable, std::int32_t effort) {
        std::vector<Vec2>& path = navigator_.path_;
        path.assign(1, end);
        while (point(path.back()).came_by != came_from_start) {
            path.push_back(path.back() - lattice_steps[point(path.back()).came_by]);
        }
        std::ranges::reverse(path);
        if (path.size() == 1 && within(journey_.from, end, lattice / 2)) {
            return {.reachable = reachable, .effort = effort};
        }
        std::size_t last = 0;
        while (last + 1 < std::min(path.size(), points_in_a_leg) && passes(journey_.from, path[last + 1])) {
            ++last;
        }
        return {path[last], point(end).cost - point(path[last]).cost + octile(journey_.to - end), reachable,
                effort};
    }

    Navigator& navigator_;
    const world::TileMap& map_;
    const Journey& journey_;
    std::int32_t columns_;
    bool goal_fits_;
};

void Navigator::begin_tick() {
    allowance_ = points_per_tick;
    map_checked_ = false;
}

bool Navigator::admits_at_once(std::int32_t limit) const {
    return 2 * limit <= allowance_ - points_for_the_queue;
}

Navigator::Labelling& Navigator::labelling_for(Length half_size, world::Barriers barriers) {
    const std::int32_t width = Regions::width_for(half_size);
    const auto found = std::ranges::find_if(labellings_, [&](const Labelling& labelling) {
        return labelling.width == width && labelling.barriers.bits == barriers.bits;
    });
    return found != labellings_.end() ? *found : labellings_.emplace_back(Labelling{width, barriers});
}

void Navigator::prepare_for(const world::TileMap& map, Length half_size, world::Barriers barriers) {
    const std::size_t known = labellings_.size();
    Labelling& labelling = labelling_for(half_size, barriers);
    if (labellings_.size() > known) {
        // It stays stale, because the map may yet change on this tick.
        labelling.regions.label(map, labelling.width, barriers);
    }
}

const Regions& Navigator::regions_for(const world::TileMap& map, const Journey& journey) {
    const std::span<const world::Tile> tiles = map.tiles();
    if (!map_checked_ && (labelled_width_ != map.width() || labelled_tiles_.size() != tiles.size() ||
                          std::memcmp(labelled_tiles_.data(), tiles.data(), tiles.size_bytes()) != 0)) {
        labelled_tiles_.assign(tiles.begin(), tiles.end());
        labelled_width_ = map.width();
        for (Labelling& labelling : labellings_) {
            labelling.stale = true;
        }
    }
    map_checked_ = true;
    Labelling& labelling = labelling_for(journey.half_size, journey.barriers);
    if (labelling.stale) {
        labelling.regions.label(map, labelling.width, labelling.barriers);
        labelling.stale = false;
    }
    return labelling.regions;
}

bool Navigator::can_reach(const world::TileMap& map, const Journey& journey) {
    const Regions& regions = regions_for(map, journey);
    const RegionId own = regions.of(journey.from, journey.half_size);
    const auto fits = [&](Vec2 at) { return map.fits(at, journey.half_size, journey.barriers); };
    if (own == RegionId::none) {
        return false;
    }
    if (fits(journey.to)) {
        return regions.of(journey.to, journey.half_size) == own;
    }
    const Length reach = journey.half_size + lattice_diagonal;
    const auto first = [&](Length centre) { return (centre - reach + lattice - 1) / lattice * lattice; };
    for (Length y = first(journey.to.y); y <= journey.to.y + reach; y += lattice) {
        for (Length x = first(journey.to.x); x <= journey.to.x + reach; x += lattice) {
            if (regions.of({x, y}, journey.half_size) == own && fits({x, y}) &&
                touches_goal(map, journey, {x, y})) {
                return true;
            }
        }
    }
    return false;
}

std::optional<Leg> Navigator::plan(const world::TileMap& map, const Journey& journey, std::int32_t limit) {
    const auto passes_to = [&](Vec2 to) {
        return map.passes(journey.from, to, journey.half_size, journey.barriers);
    };
    if (passes_to(journey.to)) {
        return Leg{};
    }
    if (can_reach(map, journey)) {
        return Search(*this, map, journey).run(limit);
    }
    // A search for the goal itself would visit the whole region before it failed.
    const Regions& regions = regions_for(map, journey);
    const RegionId own = regions.of(journey.from, journey.half_size);
    Journey nearer = journey;
    nearer.to = own == RegionId::none ? journey.from : regions.nearest(own, journey.to);
    if (within(journey.from, nearer.to, lattice / 2)) {
        return Leg{.reachable = false};
    }
    std::optional<Leg> leg = passes_to(nearer.to) ? Leg{} : Search(*this, map, nearer).run(limit);
    if (leg) {
        leg->waypoint = leg->waypoint.value_or(nearer.to);
        leg->beyond += octile(journey.to - nearer.to);
        leg->reachable = false;
    }
    return leg;
}

} // namespace skerry::enemy::motion
