#include "server/enemy/combat/boundary.hpp"

#include "server/enemy/battle.hpp"
#include "server/enemy/combat/attacker.hpp"
#include "server/enemy/combat/hits.hpp"
#include "server/enemy/combat/minions.hpp"

#include <algorithm>

namespace skerry::enemy::combat {
namespace {

/// Without a pause, an attack with no cooldown would simply be tried again until it worked.
constexpr Ticks fumble_time = Ticks::from_seconds(0.5);

void spend_charge(Fighter& fighter, const defs::Enemy& kind, defs::AttackId id, Ticks now) {
    const defs::Attack& attack = attack_of(kind, id);
    Ticks& recharged_at = fighter.recharged_at[index_of(id)];
    recharged_at = std::max(recharged_at, now) + attack.cooldown;
    if (!attack.equipment) {
        fighter.ready_at = now + kind.shared_cooldown;
    }
}

} // namespace

bool Boundary::enter_telegraph(Index enemy, AttackOrder order) {
    Battle& battle = *battle_;
    Fighter& fighter = battle.enemies.fighters[enemy];
    const defs::Enemy& kind = *battle.enemies.kinds[enemy];
    const defs::Attack& attack = attack_of(kind, order.attack);
    const std::optional<Actor> target = senses_of(battle).find(order.target);
    if (fighter.state != FighterState::free || !target ||
        (needs_slot(attack, *target) && target->slot_taken) ||
        ready_in(fighter, kind, order.attack, battle.now) > Ticks{} ||
        !ability(fighter.vitals, battle.rules().statuses, battle.now).can_attack) {
        return false;
    }
    spend_charge(fighter, kind, order.attack, battle.now);
    if (fumbles(battle, fighter.vitals, fighter.luck, battle.enemies.bodies.body(enemy))) {
        fighter.ready_at = std::max(fighter.ready_at, battle.now + fumble_time);
        return false;
    }
    if (needs_slot(attack, *target)) {
        std::ranges::find(battle.player_actors, target->id, &Actor::id)->slot_taken = true;
    }
    begin_attack(battle, enemy, order.attack, *target);
    return true;
}

void Boundary::leash_reset(Index enemy, world::Reason reason) {
    Vitals& vitals = battle_->enemies.fighters[enemy].vitals;
    const motion::Bodies& bodies = battle_->enemies.bodies;
    battle_->emit({world::EventType::leash_reset,
                   {},
                   bodies.id[enemy],
                   bodies.at[enemy],
                   vitals.max_hp - vitals.hp,
                   world::detail_of(reason)});
    vitals = {.hp = vitals.max_hp, .max_hp = vitals.max_hp};
    battle_->enemies.wounded[enemy] = 0;
    battle_->enemies.engaged[enemy] = 1;
    dismiss_minions(*battle_, enemy);
}

} // namespace skerry::enemy::combat
