#include "shared/brain/route.hpp"

#include "shared/core/errors.hpp"

#include <algorithm>
#include <array>
#include <bit>

namespace skerry::brain {
namespace {

using world::TileAt;

constexpr std::array<TileAt, 4> steps{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};
constexpr std::uint8_t unvisited = steps.size();
/// The search makes no diagonal steps, so a walker looks this many waypoints ahead to cut corners.
constexpr std::size_t lookahead = 6;

/// Searches breadth first. Gives the centres of the tiles from the nearest wanted one back to the start, or
/// nothing if none can be reached.
template <typename Wanted>
std::vector<Vec2> search(const world::TileMap& map, Vec2 from, Length half_size, Wanted wanted) {
    const TileAt start = world::tile_of(from);
    if (!map.holds(start)) {
        return {};
    }
    std::vector<std::uint8_t> reached_by(map.tiles().size(), unvisited);
    const auto step_to = [&](TileAt tile) -> std::uint8_t& {
        return reached_by[tile.y * map.width() + tile.x];
    };
    step_to(start) = 0;
    // A body that is no wider than a tile fits any that it may stand on, which is much cheaper to ask.
    const auto fits = [&](TileAt tile) {
        return half_size <= one_u / 2 ? !world::blocks_player.has(map.at(tile))
                                      : map.fits(centre_of(tile), half_size, world::blocks_player);
    };

    std::vector<TileAt> queue{start};
    std::size_t head = 0;
    for (; head < queue.size() && !wanted(queue[head]); ++head) {
        for (std::uint8_t step = 0; step < unvisited; ++step) {
            const TileAt next{queue[head].x + steps[step].x, queue[head].y + steps[step].y};
            if (map.holds(next) && step_to(next) == unvisited && fits(next)) {
                step_to(next) = step;
                queue.push_back(next);
            }
        }
    }
    if (head == queue.size()) {
        return {};
    }

    std::vector<Vec2> waypoints{centre_of(queue[head])};
    for (TileAt tile = queue[head]; tile != start;) {
        const TileAt step = steps[step_to(tile)];
        tile = {tile.x - step.x, tile.y - step.y};
        waypoints.push_back(centre_of(tile));
    }
    return waypoints;
}

/// Returns the least rectangle that holds every tile of the map that may be in reach of a goal.
world::TileRect surroundings_of(const world::TileMap& map, std::span<const Goal> goals) {
    world::TileRect area{map.width(), map.height(), 0, 0};
    for (const auto [at, reach] : goals) {
        area = {std::min(area.x0, world::tile_of(at.x - reach)),
                std::min(area.y0, world::tile_of(at.y - reach)),
                std::max(area.x1, world::tile_of(at.x + reach) + 1),
                std::max(area.y1, world::tile_of(at.y + reach) + 1)};
    }
    return {std::max(area.x0, 0), std::max(area.y0, 0), std::min(area.x1, map.width()),
            std::min(area.y1, map.height())};
}

} // namespace

std::optional<Route> Route::to_nearest(const world::TileMap& map, Vec2 from, Length half_size,
                                       std::span<const Goal> goals) {
    SKERRY_ASSERT(goals.size() <= max_goals);
    if (goals.empty()) {
        return std::nullopt;
    }
    // Sight is costly to test, so each tile only notes the goals in reach until the search comes to it. A
    // horde's map is huge, so the notes cover only the goals' surroundings.
    const world::TileRect area = surroundings_of(map, goals);
    const auto place_of = [&](TileAt tile) {
        return static_cast<std::size_t>(tile.y - area.y0) * (area.x1 - area.x0) + (tile.x - area.x0);
    };
    std::vector<std::uint32_t> goals_near(place_of({area.x0, area.y1}));
    for (std::size_t i = 0; i < goals.size(); ++i) {
        const auto [at, reach] = goals[i];
        for (std::int32_t y = world::tile_of(at.y - reach); y <= world::tile_of(at.y + reach); ++y) {
            for (std::int32_t x = world::tile_of(at.x - reach); x <= world::tile_of(at.x + reach); ++x) {
                const TileAt tile{x, y};
                if (area.holds(tile) && (tile == world::tile_of(at) || within(centre_of(tile), at, reach))) {
                    goals_near[place_of(tile)] |= 1U << i;
                }
            }
        }
    }
    std::size_t found = 0;
    std::vector<Vec2> waypoints = search(map, from, half_size, [&](TileAt tile) {
        for (std::uint32_t left = area.holds(tile) ? goals_near[place_of(tile)] : 0; left != 0;
             left &= left - 1) {
            found = std::countr_zero(left);
            if (map.in_sight(centre_of(tile), goals[found].at)) {
                return true;
            }
        }
        return false;
    });
    return waypoints.empty() ? std::nullopt : std::optional(Route(std::move(waypoints), found, half_size));
}

std::optional<Route> Route::straight_to(const world::TileMap& map, Vec2 from, Length half_size, Vec2 goal) {
    return map.passes(from, goal, half_size, world::blocks_player)
               ? std::optional(Route({goal}, 0, half_size))
               : std::nullopt;
}

std::optional<Route> Route::to_home(const world::TileMap& map, Vec2 from, Length half_size) {
    // An arena may have no home, and a search would flood all of it to learn that.
    if (!map.present(world::Barriers{}.with(world::Tile::home)).has(world::Tile::home)) {
        return std::nullopt;
    }
    std::vector<Vec2> waypoints =
        search(map, from, half_size, [&](TileAt tile) { return map.at(tile) == world::Tile::home; });
    return waypoints.empty() ? std::nullopt : std::optional(Route(std::move(waypoints), 0, half_size));
}

Vec2 Route::next(const world::TileMap& map, Vec2 from) {
    for (std::size_t ahead = std::min(lookahead, waypoints_.size() - 1); ahead > 0; --ahead) {
        const std::size_t index = waypoints_.size() - 1 - ahead;
        if (within(from, waypoints_[index], Length{lookahead} * one_u) &&
            map.passes(from, waypoints_[index], half_size_, world::blocks_player)) {
            waypoints_.resize(index + 1);
            break;
        }
    }
    return waypoints_.back();
}

} // namespace skerry::brain
