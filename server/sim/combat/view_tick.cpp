#include "server/sim/combat/view_tick.hpp"

#include "server/sim/combat/delivery.hpp"
#include "server/sim/combat/hits.hpp"
#include "server/sim/combat/statuses.hpp"
#include "server/sim/world.hpp"

#include <algorithm>

namespace skerry::sim::combat {
namespace {

std::uint64_t bit_of(const Player& player) {
    return std::uint64_t{1} << index_of(player.seat);
}

void face_hazard(World& world, Player& player, Vec2 at, const Hazard& hazard) {
    Delivery& delivery = world.fight.delivery(hazard.delivery);
    if (!delivery.may_hit(player.id) || (delivery.seats_done & bit_of(player)) != 0 || player.down() ||
        !covers(hazard.shape, at, world.tuning().player.rules.half_size) || at_home(world, at) ||
        !world.map.in_sight(nearest_origin(hazard.shape, at), at)) {
        return;
    }
    delivery.seats_done |= bit_of(player);
    if (player.dodges.holds(player.view_tick)) {
        world.emit({world::EventType::dodged, delivery.blow.source, player.id, at});
        return;
    }
    hit_player(world, player, delivery.blow);
    spend(world, hazard.delivery);
}

/// Faces each tick's hazards once and in order, up to `view`.
void advance_view(World& world, Player& player, Vec2 at, Ticks view) {
    while (player.view_tick < view) {
        player.view_tick += one_tick;
        for (const Hazard& hazard : world.fight.frame(player.view_tick).hazards) {
            face_hazard(world, player, at, hazard);
        }
    }
}

/// On this player's screen the enemy was stopped at their view tick, so what it did afterwards misses them.
void void_later_hazards(World& world, const Player& player, ActorId enemy, HitResult result) {
    for (Delivery& delivery : world.fight.deliveries) {
        const bool already_flying = delivery.detached && delivery.opened <= player.view_tick;
        if (delivery.blow.source == enemy && !already_flying &&
            (result == HitResult::killed || delivery.interruptible)) {
            delivery.seats_done |= bit_of(player);
        }
    }
}

/// Hits the enemies that were in the arc on the player's screen. False if there was none.
bool swing_at_enemies(World& world, const Player& player, const world::Shape& arc, const Blow& blow,
                      Ratio high_reach) {
    const Frame& seen = world.fight.frame(player.view_tick);
    const Length furthest = bounding_radius(arc) + 2 * world::max_half_size;
    bool met_any = false;
    for (std::size_t k = 0; k < seen.enemies.size(); ++k) {
        const Index i =
            within(arc.origin, seen.places[k], furthest) ? world.table.find(seen.enemies[k]) : no_index;
        if (i == no_index || !world.enemies.fighters[i].alive() ||
            world.enemies.fighters[i].team() == Team::party) {
            continue;
        }
        world::Shape shape = arc;
        shape.reach =
            seen.heights[k] >= world.tuning().player.high_target ? high_reach.of(arc.reach) : arc.reach;
        if (!reaches_enemy(shape, {seen.places[k], world.enemies.bodies.half_size[i]}, world.map)) {
            continue;
        }
        met_any = true;
        if (const HitResult result = hit_enemy(world, i, blow); result != HitResult::damaged) {
            void_later_hazards(world, player, seen.enemies[k], result);
        }
    }
    return met_any;
}

world::Body body_at(const World& world, const Player& player, const Moment& moment) {
    return {moment.at, world.tuning().player.rules.half_size, player.id};
}

void strike(World& world, Player& player, const Moment& moment) {
    const content::PlayerTuning& tuning = world.tuning().player;
    const world::PlayerRules& rules = tuning.rules;
    if (fumbles(world, player.vitals, player.luck, body_at(world, player, moment))) {
        return;
    }
    world.emit({world::EventType::strike, player.id, {}, moment.at});
    const world::Shape arc{world::ShapeKind::arc, moment.at,       moment.input.aim,
                           rules.strike_reach,    rules.half_size, rules.strike_half_angle};
    if (!swing_at_enemies(world, player, arc, {.source = player.id, .damage = rules.strike_damage},
                          tuning.high_reach)) {
        world.fight.swings.push_back({player.seat, arc});
    }
}

void cast(World& world, Player& player, const Moment& moment) {
    const std::size_t chosen = index_of(moment.input.technique);
    if (chosen >= world.content->player_techniques || moment.dodging ||
        !ability_of(world, player, world.now).can_attack ||
        world.now < std::max(player.may_cast_at, player.technique_ready_at[chosen])) {
        return;
    }
    const content::Technique& technique = world.content->techniques[chosen];
    const content::Effect& effect = technique.effect;
    const world::Body body = body_at(world, player, moment);
    player.technique_ready_at[chosen] = world.now + technique.cooldown;
    player.may_cast_at = world.now + world.tuning().player.rules.strike_interval;
    if (fumbles(world, player.vitals, player.luck, body)) {
        return;
    }
    world.emit({world::EventType::cast, player.id, {}, moment.at, 0, world::detail_of(chosen)});
    const Angle aim = moment.input.aim;
    const Launch launch{
        body,     Team::party, aim, moment.at + along(aim, effect.travel), {}, world.fight.next_attack_id++,
        world.now};
    const Blow blow = blow_of(effect, player.id, technique.damage);
    if (is_carried(effect.kind)) {
        swing_at_enemies(world, player, shape_of(effect, launch, world.map), blow, {});
    } else {
        release(world, effect, launch, blow);
    }
}

void judge_moment(World& world, Player& player, const Moment& moment) {
    const Ticks view = std::clamp(moment.input.view_tick,
                                  std::max(player.view_tick, world.now - world::max_view_lag), world.now);
    if (moment.began.dodge) {
        // A tick that has been faced already cannot be dodged, and does not count against the dodge's length.
        const Ticks first = std::max(view, player.view_tick + one_tick);
        player.dodges = {first, first + world.tuning().player.rules.dodge_invulnerable - one_tick};
        world.emit({world::EventType::dodge, player.id, {}, moment.at});
    }
    advance_view(world, player, moment.at, view);
    if (moment.began.strike && !player.down()) {
        strike(world, player, moment);
    }
    if (moment.input.cast) {
        cast(world, player, moment);
    }
}

} // namespace

void remember_places(World& world) {
    Frame& frame = world.fight.frame(world.now);
    frame.hazards.clear();
    frame.enemies = world.enemies.bodies.id;
    frame.places = world.enemies.bodies.at;
    frame.heights = world.enemies.bodies.height;
}

void judge_moments(World& world) {
    for (const Moment& moment : world.fight.moments) {
        judge_moment(world, *find_player(world, moment.seat), moment);
    }
    world.fight.moments.clear();
    for (Player& player : world.players) {
        if (player.present) {
            advance_view(world, player, player.motion.at, world.now - world::max_view_lag);
        }
    }
}

} // namespace skerry::sim::combat
