#include "server/enemy/motion/navigator.hpp"

#include "shared/core/errors.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <functional>

namespace skerry::enemy::motion {
namespace {

constexpr std::int32_t points_per_tick = 20000;
/// This much of the allowance is kept for the searches that have had to wait.
constexpr std::int32_t points_for_the_queue = 8000;
constexpr std::size_t points_in_a_leg = 32;
constexpr std::uint32_t page_width = 32;
constexpr std::uint32_t points_in_a_page = page_width * page_width;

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

} // namespace

class Navigator::Search {
public:
    Search(Navigator& navigator, const world::TileMap& map, const Journey& journey)
        : navigator_(navigator), map_(map), journey_(journey),
          goal_fits_(map.fits(journey.to, journey.half_size, journey.barriers)) {}

    std::optional<Leg> run(std::int32_t limit) {
        start();
        std::vector<std::uint64_t>& open = navigator_.open_;
        std::optional<Vec2> nearest;
        Length least_left = INT32_MAX;
        std::int32_t effort = 0;
        while (!open.empty() && effort < limit) {
            const auto index = static_cast<std::int32_t>(pop_least(open) & UINT32_MAX);
            const Vec2 at{index % columns * lattice, index / columns * lattice};
            if (point(at, index).closed) {
                continue;
            }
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
    /// Points are numbered as if the map were this wide, so that a number comes apart by shifts.
    static constexpr std::int32_t columns = 4 * world::max_map_size;

    static std::int32_t index_at(Vec2 at) { return at.y / lattice * columns + at.x / lattice; }
    static std::uint32_t pages_along(std::int32_t tiles) { return 2 * tiles / page_width + 1; }

    Point& storage_for(std::uint32_t index) {
        const std::uint32_t column = index % columns;
        const std::uint32_t row = index / columns;
        Page& page = navigator_.pages_[row / page_width * pages_along(map_.width()) + column / page_width];
        if (page.search != navigator_.search_) {
            page = {navigator_.search_, points_used_};
            points_used_ += points_in_a_page;
            navigator_.points_.resize(std::max<std::size_t>(navigator_.points_.size(), points_used_));
        }
        return navigator_.points_[page.first_point + row % page_width * page_width + column % page_width];
    }

    Point& point(Vec2 at) { return point(at, index_at(at)); }

    /// No body fits on the map's edge, so a search never steps beyond it.
    Point& point(Vec2 at, std::int32_t index) {
        Point& found = storage_for(index);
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
            const Length left = octile(journey_.to - at);
            const auto estimate =
                static_cast<std::uint64_t>(std::int64_t{cost} + left + (navigator_.hasty_ ? left / 4 : 0));
            // The index in the low bits makes the order total, and so the same with any library's heap.
            navigator_.open_.push_back(estimate << 32U | static_cast<std::uint32_t>(index));
            std::ranges::push_heap(navigator_.open_, std::greater{});
        }
        return next.fits;
    }

    void start() {
        navigator_.pages_.resize(std::size_t{pages_along(map_.width())} * pages_along(map_.height()));
        // With room set aside for every page, points never move. Memory that is not used costs nothing.
        navigator_.points_.reserve(navigator_.pages_.size() * points_in_a_page);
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
        Point& here = point(at, index);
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
    bool goal_fits_;
    std::uint32_t points_used_ = 0;
};

void Navigator::begin_tick(bool hasty) {
    allowance_ = points_per_tick;
    hasty_ = hasty;
}

bool Navigator::admits_at_once(std::int32_t limit) const {
    return 2 * limit <= allowance_ - points_for_the_queue;
}

std::size_t Navigator::find_labelling(Length half_size, world::Barriers barriers) const {
    const Length half_width = Regions::width_for(half_size) * lattice;
    const auto found = std::ranges::find_if(labellings_, [&](const Labelling& labelling) {
        return labelling.regions.half_width() == half_width && labelling.barriers.bits == barriers.bits;
    });
    return found - labellings_.begin();
}

void Navigator::prepare_for(const world::TileMap& map, Length half_size, world::Barriers barriers) {
    if (find_labelling(half_size, barriers) == labellings_.size()) {
        labellings_.push_back({barriers, map.fingerprint()});
        labellings_.back().regions.label(map, Regions::width_for(half_size), barriers);
    }
}

void Navigator::survey(const world::TileMap& map) {
    for (Labelling& labelling : labellings_) {
        if (labelling.map != map.fingerprint()) {
            labelling.map = map.fingerprint();
            labelling.regions.label(map, Regions::width_for(labelling.regions.half_width()),
                                    labelling.barriers);
        }
    }
}

const Regions& Navigator::regions(Length half_size, world::Barriers barriers) const {
    const std::size_t found = find_labelling(half_size, barriers);
    SKERRY_ASSERT(found < labellings_.size());
    return labellings_[found].regions;
}

bool Navigator::can_reach(const world::TileMap& map, const Journey& journey) {
    prepare_for(map, journey.half_size, journey.barriers);
    survey(map);
    return regions(journey.half_size, journey.barriers).connect(map, journey);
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
    const Regions& labels = regions(journey.half_size, journey.barriers);
    const RegionId own = labels.of(journey.from, journey.half_size);
    Journey nearer = journey;
    nearer.to = own == RegionId::none ? journey.from : labels.nearest(own, journey.to);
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
