#include "server/sim/combat/boundary.hpp"

#include "server/sim/combat/attacks.hpp"
#include "server/sim/combat/statuses.hpp"
#include "server/sim/world.hpp"

#include <algorithm>

namespace skerry::sim::combat {
namespace {

/// Without a pause, an attack with no cooldown would simply be tried again until it worked.
constexpr Ticks fumble_time = Ticks::from_seconds(0.5);

void spend_charge(Fighter& fighter, const content::Enemy& kind, content::AttackId id, Ticks now) {
    const content::Attack& attack = attack_of(kind, id);
    Ticks& recharged_at = fighter.recharged_at[index_of(id)];
    recharged_at = std::max(recharged_at, now) + attack.cooldown;
    if (!attack.equipment) {
        fighter.ready_at = now + kind.shared_cooldown;
    }
}

} // namespace

bool Boundary::enter_telegraph(Index enemy, AttackOrder order) {
    World& world = *world_;
    Fighter& fighter = world.enemies.fighters[enemy];
    const content::Enemy& kind = *world.enemies.kinds[enemy];
    const content::Attack& attack = attack_of(kind, order.attack);
    const std::optional<Actor> target = senses_of(world).find(order.target);
    if (fighter.stage != Stage::free || !target || (needs_slot(attack, *target) && target->slot_taken) ||
        ready_in(fighter, kind, order.attack, world.now) > Ticks{} ||
        !ability(fighter.vitals, world.tuning().statuses, world.now).can_attack) {
        return false;
    }
    spend_charge(fighter, kind, order.attack, world.now);
    if (fumbles(world, fighter.vitals, fighter.luck, world.enemies.bodies.body(enemy))) {
        fighter.ready_at = std::max(fighter.ready_at, world.now + fumble_time);
        return false;
    }
    if (needs_slot(attack, *target)) {
        std::ranges::find(world.player_actors, target->id, &Actor::id)->slot_taken = true;
    }
    begin_attack(world, enemy, order.attack, *target);
    return true;
}

void Boundary::leash_reset(Index enemy) {
    Vitals& vitals = world_->enemies.fighters[enemy].vitals;
    const motion::Bodies& bodies = world_->enemies.bodies;
    world_->emit(
        {world::EventType::leash_reset, {}, bodies.id[enemy], bodies.at[enemy], vitals.max_hp - vitals.hp});
    vitals = {.hp = vitals.max_hp, .max_hp = vitals.max_hp};
    world_->enemies.wounded[enemy] = 0;
}

} // namespace skerry::sim::combat
