#include "server/enemy/combat/instigator.hpp"

#include "server/enemy/battle.hpp"

namespace skerry::enemy::combat {

Instigator instigator_of(const Battle& battle, Index i) {
    const Enemies& enemies = battle.enemies;
    const Fighter& fighter = enemies.fighters[i];
    const ActorId id = enemies.bodies.id[i];
    const Affliction charm =
        fighter.team() == Team::party ? fighter.vitals.affliction(world::Status::charm) : Affliction{};
    return {.kind = enemies.kinds[i],
            .id = id,
            .team = fighter.team(),
            .attack = fighter.attack,
            .makers = makers_of(battle.fight.minions, id, fighter.origin),
            .post = enemies.minds[i].post,
            .leash_radius = leash_radius_of(fighter, *enemies.kinds[i]),
            .charmed_until = charm.until,
            .charmed_by = charm.source,
            .drops = fighter.origin.drops};
}

} // namespace skerry::enemy::combat
