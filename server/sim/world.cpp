#include "server/sim/world.hpp"

#include <algorithm>

namespace skerry::sim {

void WorldDeleter::operator()(World* world) const {
    std::default_delete<World>()(world);
}

WorldPtr make_world(std::shared_ptr<const content::Content> content, const Setup& setup) {
    WorldPtr world(new World{.content = std::move(content)});
    world->docking = {.seed = setup.seed,
                      .cycle = setup.cycle,
                      .difficulty = setup.difficulty,
                      .only_land = setup.land,
                      .bank = setup.bank};
    land::dock(*world, setup.harvested);
    return world;
}

void survey(World& world) {
    const Length half_size = world.tuning().player.rules.half_size;
    world.player_actors.clear();
    world.player_bodies.clear();
    for (const Player& player : world.players) {
        if (player.present) {
            world.player_actors.push_back({.id = player.id,
                                           .at = player.motion.at,
                                           .half_size = half_size,
                                           .health = player.vitals.health(),
                                           .standing = player.standing(),
                                           .sheltered = at_home(world, player.motion.at),
                                           .capped = true});
        }
        if (player.present && !player.bodiless) {
            world.player_bodies.push_back({player.motion.at, half_size, player.id});
        }
    }
    world.all_players_standing = std::ranges::all_of(world.player_actors, &Actor::standing);
    // Slots are read off the telegraphs themselves, so there is no record of one that could go stale.
    world.charmed.clear();
    world.enemies.for_each_engaged([&](Index i) {
        const combat::Fighter& fighter = world.enemies.fighters[i];
        if (fighter.team() == Team::party) {
            world.charmed.push_back(i);
        }
        if (fighter.stage == combat::Stage::telegraph &&
            !combat::attack_of(*world.enemies.kinds[i], fighter.run.attack).interruptible) {
            const auto target = std::ranges::find(world.player_actors, fighter.run.target, &Actor::id);
            if (target != world.player_actors.end()) {
                target->slot_taken = true;
            }
        }
    });
}

ai::Senses senses_of(const World& world) {
    const content::Land& land = *world.docking.land;
    return {world.now,
            world.tuning(),
            world.content->models,
            world.map,
            land.markers,
            land.patrols,
            world.table,
            world.enemies.bodies,
            world.enemies.kinds,
            world.enemies.fighters,
            world.enemies.engaged,
            world.enemies.wounded,
            world.player_actors,
            world.charmed,
            world.all_players_standing};
}

} // namespace skerry::sim
