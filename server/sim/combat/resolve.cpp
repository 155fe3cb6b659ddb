#include "server/sim/combat/resolve.hpp"

#include "server/sim/combat/attacks.hpp"
#include "server/sim/combat/delivery.hpp"
#include "server/sim/combat/hits.hpp"
#include "server/sim/combat/statuses.hpp"
#include "server/sim/combat/view_tick.hpp"
#include "server/sim/world.hpp"

namespace skerry::sim::combat {
namespace {

void disengage(Enemies& enemies) {
    enemies.for_each_engaged([&](Index i) { enemies.engaged[i] = enemies.fighters[i].at_ease() ? 0 : 1; });
}

void land_commanded_hits(World& world) {
    for (const Damage& hit : world.fight.commanded_hits) {
        const Index i = world.table.find(hit.enemy);
        if (i != no_index && world.enemies.fighters[i].alive()) {
            const Player* by = find_player(world, hit.by);
            hit_enemy(
                world, i,
                {by != nullptr ? by->id : ActorId::none, hit.amount, hit.element, hit.level, hit.inflicts});
        }
    }
    world.fight.commanded_hits.clear();
}

} // namespace

void resolve(World& world) {
    disengage(world.enemies);
    remember_places(world);
    wear_statuses(world);
    advance_attacks(world);
    fly_projectiles(world);
    land_commanded_hits(world);
    judge_moments(world);
    retire_deliveries(world);
}

} // namespace skerry::sim::combat
