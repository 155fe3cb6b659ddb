#include "server/sim/combat/hits.hpp"

#include "server/sim/combat/attacks.hpp"
#include "server/sim/combat/statuses.hpp"
#include "server/sim/world.hpp"

#include <algorithm>

namespace skerry::sim::combat {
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
                    const content::StatusRules& rules) {
    factor = vitals.statuses.has(Status::freeze) ? factor * rules.freeze_shatter : factor;
    defence = vitals.statuses.has(Status::burn) ? rules.burn_defence.of(defence) : defence;
    vitals.statuses.remove(Status::freeze);
    vitals.statuses.remove(Status::sleep);
    return after_defence(factor.of(blow.damage), defence);
}

bool stagger(World& world, Index i, ActorId by) {
    Fighter& fighter = world.enemies.fighters[i];
    const content::Enemy& kind = *world.enemies.kinds[i];
    if (kind.immune_to_hurt || world.now < fighter.poised_until ||
        display_due(world.enemies.minds[i], kind) ||
        (fighter.attacking() && !attack_of(kind, fighter.run.attack).interruptible)) {
        return false;
    }
    cancel_attack(world, i, by);
    fighter.stage = Stage::hurt;
    fighter.stage_ends = world.now + world.tuning().enemy.hurt_time;
    fighter.poised_until = world.now + kind.poise;
    return true;
}

} // namespace

bool reaches_enemy(const world::Shape& shape, const world::Body& body, const world::TileMap& map) {
    // Beside a large body its centre may lie outside an arc that plainly cuts its side.
    const Vec2 side{std::clamp(shape.origin.x, body.at.x - body.half_size, body.at.x + body.half_size),
                    std::clamp(shape.origin.y, body.at.y - body.half_size, body.at.y + body.half_size)};
    const bool cuts_side = body.half_size > shape.reach / 2 && covers(shape, side, 0);
    return (cuts_side || covers(shape, body.at, body.half_size)) &&
           map.in_sight(nearest_origin(shape, body.at), body.at);
}

HitResult hit_enemy(World& world, Index i, const Blow& blow) {
    Fighter& fighter = world.enemies.fighters[i];
    const content::Enemy& kind = *world.enemies.kinds[i];
    const world::Body body = world.enemies.bodies.body(i);
    const content::StatusRules& rules = world.tuning().statuses;
    const world::StatusSet had = fighter.vitals.statuses;

    Ratio factor = is_weak_to(kind.element, blow.element) ? rules.weakness : Ratio{};
    if (fighter.stage == Stage::recovery) {
        factor = factor * attack_of(kind, fighter.run.attack).recovery_vulnerable_mult;
    }
    const std::int32_t amount = absorb(fighter.vitals, blow, factor, kind.defence, rules);
    world.emit({EventType::damaged, blow.source, body.id, body.at, amount, world::detail_of(blow.element)});
    wound_enemy(world, i, amount, blow.source);
    if (!fighter.alive()) {
        return HitResult::killed;
    }
    const bool staggered = stagger(world, i, blow.source);
    const bool disabled = afflict_enemy(world, i, blow, had);
    return staggered || disabled ? HitResult::interrupted : HitResult::damaged;
}

void hit_player(World& world, Player& player, const Blow& blow) {
    const world::StatusSet had = player.vitals.statuses;
    const std::int32_t amount =
        absorb(player.vitals, blow, {}, world.tuning().player.defence, world.tuning().statuses);
    world.emit(
        {EventType::hit, blow.source, player.id, player.motion.at, amount, world::detail_of(blow.element)});
    if (player.invulnerable) {
        return;
    }
    wound_player(world, player, amount, blow.source);
    if (player.down()) {
        return;
    }
    afflict_player(world, player, blow, had);
    const Ticks rises = std::max(world.now + blow.knockdown, blow.knockdown_until);
    if (rises > world.now) {
        player.knocked_down_until = std::max(player.knocked_down_until, rises);
    }
}

void wound_enemy(World& world, Index i, std::int32_t amount, ActorId by) {
    Vitals& vitals = world.enemies.fighters[i].vitals;
    world.enemies.engaged[i] = 1;
    world.enemies.wounded[i] = 1;
    world.enemies.wakefulness[i] = ai::Wakefulness::awake;
    vitals.hp = std::max(vitals.hp - amount, 0);
    if (vitals.hp == 0) {
        kill_enemy(world, i, by);
    } else {
        world.fight.notices.push_back({Notice::Kind::provoked, world.enemies.bodies.id[i], by});
    }
}

void wound_player(World& world, Player& player, std::int32_t amount, ActorId by) {
    player.vitals.hp = std::max(player.vitals.hp - amount, 0);
    if (!player.down()) {
        return;
    }
    player.vitals.statuses = {};
    player.knocked_down_until = {};
    player.wakes_at = world.now + world.tuning().player.rules.wake_time;
    world.emit({EventType::downed, by, player.id, player.motion.at});
    if (std::ranges::none_of(world.players, &Player::standing)) {
        world.emit({EventType::wipe, by, {}, player.motion.at});
    }
}

void heal_enemy(World& world, Index i, std::int32_t amount, ActorId by) {
    Fighter& fighter = world.enemies.fighters[i];
    if (fighter.alive()) {
        amount = std::min(amount, fighter.vitals.max_hp - fighter.vitals.hp);
        fighter.vitals.hp += amount;
        world.enemies.wounded[i] = fighter.vitals.hp < fighter.vitals.max_hp ? 1 : 0;
        world.emit({EventType::healed, by, world.enemies.bodies.id[i], world.enemies.bodies.at[i], amount});
    }
}

void kill_enemy(World& world, Index i, ActorId by) {
    Fighter& fighter = world.enemies.fighters[i];
    fighter.stage = Stage::dead;
    fighter.stage_ends =
        world.now + (world.enemies.kinds[i]->fauna ? one_tick : world.tuning().enemy.dead_time);
    fighter.run = {};
    fighter.vitals.hp = 0;
    fighter.vitals.statuses = {};
    world.enemies.bodies.set_solidity(i, motion::Solidity::corpse);
    --world.enemies.living;
    world.emit({EventType::died, by, world.enemies.bodies.id[i], world.enemies.bodies.at[i]});
}

} // namespace skerry::sim::combat
