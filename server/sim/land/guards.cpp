#include "server/sim/land/docking.hpp"

#include "server/sim/world.hpp"

#include <algorithm>
#include <utility>

namespace skerry::sim::land {
namespace {

using content::SpawnPoint;

class GuardSpawner {
public:
    explicit GuardSpawner(World& world)
        : world_(world), land_(*world.docking.land), random_{core::mix(world.docking.variation, "guards")},
          posted_(land_.guards.size()) {}

    void fill_approaches() {
        for (const SpawnPoint& point : land_.spawn_points) {
            const bool first_of_approach =
                &*std::ranges::find(land_.spawn_points, point.approach, &SpawnPoint::approach) == &point;
            for (std::size_t band = 0; first_of_approach && band < count_of<world::Band>; ++band) {
                fill_band(point.approach, static_cast<world::Band>(band));
            }
        }
    }

private:
    void fill_band(const std::string& approach, world::Band band) {
        std::vector<const SpawnPoint*> vacant;
        for (const SpawnPoint& point : land_.spawn_points) {
            if (point.approach == approach && point.band == band) {
                vacant.push_back(&point);
            }
        }
        std::int32_t wanted = campaign::more_guards(
            world_, random_.in(world_.rules().ai.guard_density_by_band[index_of(band)]));
        for (; wanted > 0 && !vacant.empty(); --wanted) {
            std::swap(vacant[random_.below(std::ssize(vacant))], vacant.back());
            fill_post(*vacant.back());
            vacant.pop_back();
        }
    }

    bool may_hold(std::size_t index, const SpawnPoint& point) const {
        const content::Guard& guard = land_.guards[index];
        return guard.bands.holds(point.band) && posted_[index] < guard.most.value_or(INT32_MAX) &&
               (guard.approaches.empty() || std::ranges::count(guard.approaches, point.approach) > 0);
    }

    void fill_post(const SpawnPoint& point) {
        std::optional<std::size_t> chosen;
        core::WeightedPick pick;
        for (std::size_t i = 0; i < land_.guards.size(); ++i) {
            if (may_hold(i, point) && pick.takes(land_.guards[i].weight.permille, random_)) {
                chosen = i;
            }
        }
        if (chosen) {
            ++posted_[*chosen];
            spawn_group(land_.guards[*chosen], point);
        }
    }

    void spawn_group(const content::Guard& guard, const SpawnPoint& point) {
        SpawnRequest request{
            .at = point.at, .facing = point.facing.value_or(random_.angle()), .own_room = true};
        if (!point.patrols.empty() && random_.chance(guard.patrol_chance)) {
            request.patrol = point.patrols[random_.below(std::ssize(point.patrols))];
        }
        bool first = true;
        const auto spawn_next = [&](SpawnRequest next) {
            if (std::exchange(first, false)) {
                campaign::promote(world_, next);
            }
            return spawn(world_, next);
        };
        if (guard.leader) {
            request.archetype = *guard.leader;
            request.leader = spawn_next(request);
            request.follows = std::exchange(request.patrol, std::nullopt).has_value();
        }
        for (const content::GuardMember& member : guard.members) {
            request.archetype = member.enemy;
            for (std::int32_t left = random_.in(member.count); left > 0; --left) {
                spawn_next(request);
            }
        }
    }

    World& world_;
    const content::Land& land_;
    Random random_;
    std::vector<std::int32_t> posted_; ///< How many of each guard.
};

void spawn_placements(World& world) {
    const std::vector<content::Placement>& placements = world.docking.land->placements;
    // A group of guards spreads out from its post, and may have taken a placement's spot.
    const bool among_guards = !world.docking.land->spawn_points.empty();
    std::vector<ActorId> ids;
    ids.reserve(placements.size());
    reserve_enemies(world, placements.size());
    for (const content::Placement& placement : placements) {
        // A leader may come later in the list. Any id marks a follower until its leader has one.
        const ActorId leader = placement.leader ? static_cast<ActorId>(world.table.end()) : ActorId::none;
        const bool follows = placement.leader && placements[*placement.leader].patrol;
        ids.push_back(spawn(world, {.archetype = placement.enemy,
                                    .at = placement.at,
                                    .facing = placement.facing,
                                    .leader = leader,
                                    .patrol = placement.patrol,
                                    .follows = follows,
                                    .own_room = among_guards,
                                    .overlays = placement.overlays}));
    }
    for (std::size_t k = 0; k < placements.size(); ++k) {
        if (placements[k].leader && ids[k] != ActorId::none) {
            world.enemies.minds[world.table.find(ids[k])].leader = ids[*placements[k].leader];
        }
    }
}

} // namespace

void post_guards(World& world) {
    GuardSpawner(world).fill_approaches();
    spawn_placements(world);
    sort_large_horde(world);
}

} // namespace skerry::sim::land
