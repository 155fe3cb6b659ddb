#include "server/enemy/combat/delivery.hpp"

#include "server/enemy/battle.hpp"
#include "server/enemy/combat/shove.hpp"

#include <algorithm>
#include <functional>
#include <utility>

namespace skerry::enemy::combat {
namespace {

bool has_hit(const Battle& battle, std::uint32_t number, ActorId enemy) {
    const Delivery& delivery = battle.fight.delivery(number);
    return delivery.lasting != nullptr
               ? in_respite(battle.fight, delivery, enemy, battle.now)
               : std::ranges::binary_search(battle.fight.enemies_done,
                                            std::pair(number + delivery.later_in_salvo, enemy));
}

/// Puts a list back in order, which was so before its last `added` items were added.
template <typename Item, typename Key = std::identity>
void sort_in_the_last(std::vector<Item>& items, std::size_t added, Key key = {}) {
    const auto first_added = items.end() - static_cast<std::ptrdiff_t>(added);
    const Item& least = *std::ranges::min_element(first_added, items.end(), {}, key);
    std::ranges::sort(std::ranges::upper_bound(items.begin(), first_added, std::invoke(key, least), {}, key),
                      items.end(), {}, key);
}

Respite respite_from(const Delivery& delivery, ActorId victim, Ticks tick, bool dodged) {
    return {victim, delivery.blow.source, delivery.lasting, tick + delivery.lasting->effect.area.interval,
            dodged};
}

void note_hits(Battle& battle, std::uint32_t number, std::span<const Struck> victims) {
    Fight& fight = battle.fight;
    const Delivery& delivery = fight.delivery(number);
    if (delivery.lasting != nullptr) {
        for (const Struck& victim : victims) {
            fight.respites.push_back(respite_from(delivery, victim.id, battle.now, false));
        }
        sort_in_the_last(fight.respites, victims.size(), &Respite::order);
    } else {
        for (const Struck& victim : victims) {
            fight.enemies_done.emplace_back(number + delivery.later_in_salvo, victim.id);
        }
        sort_in_the_last(fight.enemies_done, victims.size());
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

/// The enemies of the other team in the shape that the delivery is to hit now, nearest first.
std::span<const Struck> victims_of(Battle& battle, std::uint32_t number, const world::Shape& shape) {
    const Enemies& enemies = battle.enemies;
    const motion::Bodies& bodies = enemies.bodies;
    const Delivery& delivery = battle.fight.delivery(number);
    std::vector<Struck>& victims = battle.victims;
    victims.clear();
    bodies.grid.near(shape.origin, bounding_radius(shape), [&](Index i) {
        if (enemies.team(i) != delivery.team && enemies.is_alive(i) && delivery.may_hit(bodies.id[i]) &&
            reaches_enemy(shape, bodies.body(i), battle.map) && !has_hit(battle, number, bodies.id[i])) {
            victims.push_back({length(bodies.at[i] - shape.origin), bodies.id[i], i});
        }
    });
    if (delivery.ends_on_hit && !victims.empty()) {
        return {&*std::ranges::min_element(victims), 1};
    }
    std::ranges::sort(victims);
    return victims;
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
    const std::span<const Struck> victims = victims_of(battle, delivery, shape);
    if (victims.empty()) {
        return;
    }
    note_hits(battle, delivery, victims);
    for (const Struck& victim : victims) {
        const Delivery& delivered = fight.delivery(delivery);
        hit_enemy_from(battle, victim.enemy, delivered.blow, delivered.fired_from.value_or(shape.origin));
        spend(battle, delivery, battle.enemies.bodies.at[victim.enemy]);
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
    const auto between_them = std::ranges::equal_range(
        fight.respites, std::pair(delivery.blow.source, victim), {},
        [](const Respite& respite) { return std::pair(respite.source, respite.victim); });
    return std::ranges::any_of(between_them, [&](const Respite& respite) {
        return respite.attack == delivery.lasting && tick < respite.ends;
    });
}

void begin_respite(Fight& fight, const Delivery& delivery, ActorId victim, Ticks tick, bool dodged) {
    const Respite respite = respite_from(delivery, victim, tick, dodged);
    fight.respites.insert(std::ranges::upper_bound(fight.respites, respite.order(), {}, &Respite::order),
                          respite);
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
    fight.enemies_done.erase(
        fight.enemies_done.begin(),
        std::ranges::lower_bound(fight.enemies_done, std::pair(fight.first_delivery, ActorId::none)));
}

} // namespace skerry::enemy::combat
