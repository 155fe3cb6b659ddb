#include "server/enemy/combat/delivery.hpp"

#include "server/enemy/battle.hpp"
#include "server/enemy/combat/shove.hpp"

#include <algorithm>
#include <utility>

namespace skerry::enemy::combat {
namespace {

bool has_hit(const Battle& battle, std::uint32_t number, ActorId enemy) {
    const Delivery& delivery = battle.fight.delivery(number);
    return delivery.lasting != nullptr
               ? in_respite(battle.fight, delivery, enemy, battle.now)
               : std::ranges::count(battle.fight.enemies_done,
                                    std::pair(number + delivery.later_in_salvo, enemy)) > 0;
}

void note_hit(Battle& battle, std::uint32_t number, ActorId enemy) {
    if (const Delivery& delivery = battle.fight.delivery(number); delivery.lasting != nullptr) {
        begin_respite(battle.fight, delivery, enemy, battle.now, false);
    } else {
        battle.fight.enemies_done.emplace_back(number + delivery.later_in_salvo, enemy);
    }
}

void note_impact(Fight& fight, Projectile& missile, Vec2 at) {
    if (missile.attack != defs::AttackId::none) {
        fight.impacts.push_back({missile.by,
                                 std::exchange(missile.attack, defs::AttackId::none),
                                 {at, angle_of(missile.to - missile.from), 0, missile.target}});
    }
}

/// An area has had several deliveries, and a lagging player may have sprung it through an old one.
void spring_area(Battle& battle, std::uint32_t id) {
    Fight& fight = battle.fight;
    for (Delivery& delivery : fight.deliveries) {
        delivery.spent = delivery.spent || delivery.attack_id == id;
    }
    for (Area& area : fight.areas) {
        if (area.launch.id == id && battle.now < area.ends) {
            area.ends = battle.now;
            area.held_in = 0;
            fight.impacts.push_back(
                {area.by, area.attack, {area.shape.origin, area.launch.facing, 0, area.launch.target}});
        }
    }
}

/// The nearest enemy of the other team in the shape that the delivery has yet to hit.
Index next_victim(const Battle& battle, std::uint32_t number, const world::Shape& shape) {
    const motion::Bodies& bodies = battle.enemies.bodies;
    const Delivery& delivery = battle.fight.delivery(number);
    Index victim = no_index;
    std::pair<Length, ActorId> nearest{INT32_MAX, {}};
    bodies.grid.near(shape.origin, bounding_radius(shape), [&](Index i) {
        const Fighter& fighter = battle.enemies.fighters[i];
        if (!fighter.alive() || fighter.team() == delivery.team || !delivery.may_hit(bodies.id[i]) ||
            !reaches_enemy(shape, bodies.body(i), battle.map) || has_hit(battle, number, bodies.id[i])) {
            return;
        }
        if (const std::pair place{length(bodies.at[i] - shape.origin), bodies.id[i]}; place < nearest) {
            nearest = place;
            victim = i;
        }
    });
    return victim;
}

} // namespace

Blow blow_of(const defs::Effect& effect, ActorId source, std::int32_t damage) {
    return {source, damage, effect.element, effect.level, effect.inflicts, effect.damage_over_time};
}

Blow blow_of(const defs::Attack& attack, ActorId source, std::int32_t stat, Ticks recovered) {
    Blow blow = blow_of(attack.effect, source, raw_damage(attack.multiplier, stat));
    blow.knockdown = attack.knockdown;
    blow.knockdown_until = attack.knockdown_until_recovered ? recovered + one_tick : Ticks{};
    blow.push = attack.push;
    return blow;
}

std::uint32_t release(Battle& battle, const defs::Effect& effect, const Launch& launch, const Blow& blow) {
    const AttackTraits& traits = traits_of(effect.kind);
    Fight& fight = battle.fight;
    const auto number = static_cast<std::uint32_t>(fight.first_delivery + fight.deliveries.size());
    fight.deliveries.push_back({.blow = blow,
                                .team = launch.team,
                                .attack_id = launch.id,
                                .opened = battle.now,
                                .last_live = battle.now,
                                .detached = traits.missile != Missile::none,
                                .ends_on_hit = traits.missile == Missile::shot});
    fight.deliveries.back().blow.from_home =
        blow.from_home || (launch.team == Team::party && at_home(battle, launch.from.at));
    if (traits.missile == Missile::shot) {
        fight.deliveries.back().fired_from = launch.from.at;
    }
    if (traits.missile != Missile::none) {
        const world::Shape shape = traits.shape(effect, launch, battle.map);
        // Its path starts at the centre, so that nobody is safe inside the attacker, but it is first shown at
        // the edge. A homing shot flies out from the centre, and only then begins to use up its range.
        fight.projectiles.push_back(
            {.id = launch.id,
             .delivery = number,
             .target = launch.target,
             .from = launch.from.at,
             .to = shape.origin + along(shape.facing, shape.travel),
             .at = launch.from.at,
             .flown = effect.homing == Angle{} ? launch.from.half_size : -launch.from.half_size,
             .height = effect.height,
             .starts = launch.starts,
             .lands = battle.now + effect.flight,
             .effect = effect});
    }
    return number;
}

void add_hazard(Battle& battle, std::uint32_t delivery, const world::Shape& shape) {
    Fight& fight = battle.fight;
    if (fight.delivery(delivery).team == Team::wild) {
        fight.frame(battle.now).hazards.push_back({shape, delivery});
        if (battle.charmed.empty()) {
            return;
        }
    }
    for (Index victim = next_victim(battle, delivery, shape); victim != no_index;
         victim = next_victim(battle, delivery, shape)) {
        note_hit(battle, delivery, battle.enemies.bodies.id[victim]);
        const Delivery& delivered = fight.delivery(delivery);
        hit_enemy_from(battle, victim, delivered.blow, delivered.fired_from.value_or(shape.origin));
        spend(battle, delivery, battle.enemies.bodies.at[victim]);
    }
}

void strike_area(Battle& battle, std::uint32_t delivery, const world::Shape& shape) {
    const Blow& blow = battle.fight.delivery(delivery).blow;
    battle.emit({world::EventType::impact,
                 blow.source,
                 {},
                 shape.origin,
                 shape.reach + shape.body,
                 world::detail_of(blow.element)});
    add_hazard(battle, delivery, shape);
}

bool in_respite(const Fight& fight, const Delivery& delivery, ActorId victim, Ticks tick) {
    return std::ranges::any_of(fight.respites, [&](const Respite& respite) {
        return respite.victim == victim && respite.source == delivery.blow.source &&
               respite.attack == delivery.lasting && tick < respite.ends;
    });
}

void begin_respite(Fight& fight, const Delivery& delivery, ActorId victim, Ticks tick, bool dodged) {
    fight.respites.push_back({victim, delivery.blow.source, delivery.lasting,
                              tick + delivery.lasting->effect.area.interval, dodged});
}

void spend(Battle& battle, std::uint32_t delivery, Vec2 at) {
    Delivery& spent = battle.fight.delivery(delivery);
    spent.spent = spent.ends_on_hit;
    if (spent.spent && spent.lasting != nullptr) {
        spring_area(battle, spent.attack_id);
    } else if (spent.spent) {
        // Missiles are in the order of their deliveries. One that has ended since a lagging player saw it is
        // gone.
        const auto missile =
            std::ranges::lower_bound(battle.fight.projectiles, delivery, {}, &Projectile::delivery);
        if (missile != battle.fight.projectiles.end() && missile->delivery == delivery) {
            note_impact(battle.fight, *missile, at);
        }
    }
    const Index attacker = battle.table.find(spent.blow.source);
    if (spent.spent && !spent.detached && attacker != no_index) {
        ActiveAttack& run = battle.enemies.fighters[attacker].run;
        run.closes = run.id == spent.attack_id ? std::min(run.closes, battle.now + one_tick) : run.closes;
    }
}

void fly_projectiles(Battle& battle) {
    std::vector<Projectile>& projectiles = battle.fight.projectiles;
    std::size_t kept = 0;
    for (Projectile& projectile : projectiles) {
        battle.fight.delivery(projectile.delivery).last_live = battle.now;
        if (traits_of(projectile.effect.kind).fly(battle, projectile)) {
            projectiles[kept++] = projectile;
        } else {
            note_impact(battle.fight, projectile, projectile.at);
        }
    }
    projectiles.resize(kept);
}

void retire_deliveries(Battle& battle) {
    Fight& fight = battle.fight;
    std::erase_if(fight.projectiles,
                  [&](const Projectile& projectile) { return fight.delivery(projectile.delivery).spent; });
    const auto live = std::ranges::find_if(fight.deliveries, [&](const Delivery& delivery) {
        return delivery.last_live + world::max_view_lag >= battle.now;
    });
    fight.first_delivery += static_cast<std::uint32_t>(live - fight.deliveries.begin());
    fight.deliveries.erase(fight.deliveries.begin(), live);
    std::erase_if(fight.enemies_done, [&](const auto& done) { return done.first < fight.first_delivery; });
}

} // namespace skerry::enemy::combat
