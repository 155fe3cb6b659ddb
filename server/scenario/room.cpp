#include "server/scenario/room.hpp"

#include "server/sim/report.hpp"

#include <fmt/format.h>

#include <utility>

namespace skerry::scenario {
namespace {

/// Enemies that never move cannot start on one point, so each needs free floor of its own near it.
bool heaps_rooted_enemies(const content::Land& land, const content::Content& content) {
    std::optional<Vec2> last;
    return std::ranges::any_of(land.placements, [&](const content::Placement& placement) {
        return content.enemy(placement.enemy).speed == Speed{} &&
               std::exchange(last, placement.at) == placement.at;
    });
}

} // namespace

void check_room(const Scenario& scenario, content::Land& land, const document::Value& list,
                document::Findings& findings) {
    const auto fits = [&](const content::Placement& placement) {
        return land.map.fits(placement.at, scenario.content->enemy(placement.enemy).half_size,
                             world::blocks_walker);
    };
    if (scenario.listed_enemies == 0 || (!land.departs && std::ranges::all_of(land.placements, fits) &&
                                         !heaps_rooted_enemies(land, *scenario.content))) {
        return;
    }
    const auto population = [&] {
        return sim::count_living(*sim::make_world(scenario.content, scenario.setup));
    };
    const std::vector<content::Placement> all = land.placements;
    land.placements.resize(all.size() - scenario.listed_enemies);
    const std::size_t wanted = population() + scenario.listed_enemies;
    land.placements = all;
    if (const std::size_t spawned = population(); spawned < wanted) {
        findings.error(
            list, fmt::format(
                      "there is no room for {} of these enemies; give large ones more floor, and keep to {} "
                      "enemies with the land's own",
                      wanted - spawned, core::max_living_enemies));
    }
}

} // namespace skerry::scenario
