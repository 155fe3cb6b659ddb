#include "server/enemy/combat/hits.hpp"

#include "server/enemy/battle.hpp"
#include "server/enemy/combat/attacker.hpp"
#include "server/enemy/combat/protection.hpp"

#include <algorithm>

namespace skerry::enemy::combat {
namespace {

using world::Element;
using world::EventType;
using world::Status;

bool is_weak_to(Element own, Element attacking) {
    switch (attacking) {
    case Element::fire: return own == Element::ice;
    case Element::ice: return own == Element::fire;
    case Element::lightning:
    case Element::light: return own == Element::dark;
    case Element::dark: return own == Element::lightning;
    case Element::none: break;
    }
    return false;
}

/// Works out a hit's damage, and ends the statuses that a hit ends.
std::int32_t absorb(Vitals& vitals, const Blow& blow, Ratio factor, std::int32_t defence,
                    const defs::StatusRules& rules) {
    factor = vitals.statuses.has(Status::freeze) ? factor * rules.freeze_shatter : factor;
    defence = vitals.statuses.has(Status::burn) ? rules.burn_defence.of(defence) : defence;
    vitals.statuses.remove(Status::freeze);
    vitals.statuses.remove(Status::sleep);
    return blow.damage == 0 || factor.permille == 0 ? 0 : after_defence(factor.of(blow.damage), defence);
}

bool stagger(Battle& battle, Index i, ActorId by) {
    Fighter& fighter = battle.enemies.fighters[i];
    const defs::Enemy& kind = *battle.enemies.kinds[i];
    if (kind.immune_to_hurt || battle.now < fighter.poised_until ||
        display_due(battle.enemies.minds[i], kind) ||
        (fighter.attacking() && !attack_of(kind, fighter.run.attack).interruptible)) {
        return false;
    }
    cancel_attack(battle, i, by);
    fighter.state = FighterState::hurt;
    fighter.state_ends = battle.now + battle.rules().enemy.hurt_time;
    fighter.poised_until = battle.now + kind.poise;
    return true;
}

/// Knockdowns are one chain until the player has stood for this long.
constexpr Ticks chain_break = one_second;
/// No data can keep a player from dodging for longer than this by flooring them.
constexpr Ticks longest_chain = Ticks::from_seconds(10);

void knock_down(PlayerCombatant& player, Ticks now, Ticks wanted) {
    if (wanted <= now) {
        return;
    }
    if (player.knocked_down_until == Ticks{} || now > player.knocked_down_until + chain_break) {
        player.floored_since = now;
    }
    if (const Ticks rises = std::min(wanted, player.floored_since + longest_chain); rises > now) {
        player.knocked_down_until = std::max(player.knocked_down_until, rises);
    }
}

} // namespace

bool reaches_enemy(const world::Shape& shape, const world::Body& body, const world::TileMap& map) {
    // A large body's centre may lie outside an arc that plainly cuts its side.
    const Vec2 side{std::clamp(shape.origin.x, body.at.x - body.half_size, body.at.x + body.half_size),
                    std::clamp(shape.origin.y, body.at.y - body.half_size, body.at.y + body.half_size)};
    const bool cuts_side = body.half_size > shape.reach / 2 && covers(shape, side, 0);
    return (cuts_side || covers(shape, body.at, body.half_size)) &&
           map.in_sight(nearest_origin(shape, body.at), body.at);
}

HitResult hit_enemy(Battle& battle, Index i, const Blow& blow) {
    SKERRY_ASSERT(battle.in_combat);
    Fighter& fighter = battle.enemies.fighters[i];
    const defs::Enemy& kind = *battle.enemies.kinds[i];
    const world::Body body = battle.enemies.bodies.body(i);
    const defs::StatusRules& rules = battle.rules().statuses;
    const world::StatusSet had = fighter.vitals.statuses;

    if (blow.from_home) {
        battle.emit({EventType::deflected, blow.source, body.id, body.at, blow.damage,
                     world::detail_of(world::Reason::home)});
        return HitResult::damaged;
    }

    Ratio factor = is_weak_to(kind.element, blow.element) ? rules.weakness : Ratio{};
    if (fighter.state == FighterState::recovery) {
        factor = factor * attack_of(kind, fighter.run.attack).recovery_vulnerable_mult;
    }
    const std::int32_t whole = absorb(fighter.vitals, blow, factor, kind.defence, rules);
    const std::int32_t past = kind.alters_hits ? damage_past_overlays(battle, i, whole, blow.source) : whole;
    if (past == 0 && whole > 0) {
        battle.emit(
            {EventType::blocked, blow.source, body.id, body.at, whole, world::detail_of(blow.element)});
    }
    const std::int32_t amount = admit_damage(battle, i, past, blow.source);
    if (amount == 0 && whole > 0) {
        // A blocked or deflected hit does nothing but provoke.
        wound_enemy(battle, i, 0, blow.source);
        return HitResult::damaged;
    }
    battle.emit({EventType::damaged, blow.source, body.id, body.at, amount, world::detail_of(blow.element)});
    wound_enemy(battle, i, amount, blow.source);
    if (!fighter.alive()) {
        return HitResult::killed;
    }
    if (is_leaving(battle, i, blow.source)) {
        return HitResult::damaged;
    }
    const bool staggered = stagger(battle, i, blow.source);
    const bool disabled = afflict_enemy(battle, i, blow, had);
    return staggered || disabled ? HitResult::interrupted : HitResult::damaged;
}

void hit_player(Battle& battle, PlayerCombatant& player, const Blow& blow) {
    const world::StatusSet had = player.vitals.statuses;
    const std::int32_t amount = absorb(player.vitals, blow, {}, player.defence, battle.rules().statuses);
    battle.emit({EventType::hit, blow.source, player.body.id, player.body.at, amount,
                 world::detail_of(blow.element)});
    if (player.invulnerable) {
        return;
    }
    wound_player(battle, player, amount, blow.source);
    if (player.down()) {
        return;
    }
    afflict_player(battle, player, blow, had);
    knock_down(player, battle.now, std::max(battle.now + blow.knockdown, blow.knockdown_until));
}

void wound_enemy(Battle& battle, Index i, std::int32_t amount, ActorId by) {
    Vitals& vitals = battle.enemies.fighters[i].vitals;
    battle.enemies.engaged[i] = 1;
    battle.enemies.wounded[i] = 1;
    battle.enemies.wakefulness[i] = ai::Wakefulness::awake;
    vitals.hp = std::max(vitals.hp - amount, 0);
    if (vitals.hp == 0) {
        kill_enemy(battle, i, by);
    } else {
        battle.fight.signals.push_back({AiSignal::Kind::provoked, battle.enemies.bodies.id[i], by});
    }
}

void wound_player(Battle& battle, PlayerCombatant& player, std::int32_t amount, ActorId by) {
    player.vitals.hp = std::max(player.vitals.hp - amount, 0);
    if (!player.down()) {
        return;
    }
    player.vitals.statuses = {};
    player.knocked_down_until = {};
    battle.emit({EventType::downed, by, player.body.id, player.body.at});
}

void heal_enemy(Battle& battle, Index i, std::int32_t amount, ActorId by) {
    Fighter& fighter = battle.enemies.fighters[i];
    if (fighter.alive()) {
        amount = std::min(amount, fighter.vitals.max_hp - fighter.vitals.hp);
        fighter.vitals.hp += amount;
        battle.enemies.engaged[i] = 1;
        battle.enemies.wounded[i] = fighter.vitals.hp < fighter.vitals.max_hp ? 1 : 0;
        battle.emit(
            {EventType::healed, by, battle.enemies.bodies.id[i], battle.enemies.bodies.at[i], amount});
    }
}

void lay_dead(Battle& battle, Index i) {
    Fighter& fighter = battle.enemies.fighters[i];
    fighter.state = FighterState::dead;
    const defs::Enemy& kind = *battle.enemies.kinds[i];
    fighter.state_ends =
        battle.now + (kind.fauna ? one_tick : kind.dead_time.value_or(battle.rules().enemy.dead_time));
    fighter.run = {};
    fighter.vitals.hp = 0;
    fighter.vitals.statuses = {};
    battle.enemies.bodies.set_solidity(i, motion::Solidity::corpse);
    --battle.enemies.living;
}

void kill_enemy(Battle& battle, Index i, ActorId by) {
    lay_dead(battle, i);
    battle.emit({EventType::died, by, battle.enemies.bodies.id[i], battle.enemies.bodies.at[i]});
}

} // namespace skerry::enemy::combat
