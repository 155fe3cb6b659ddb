#include "server/sim/combat/delivery.hpp"

#include "server/sim/combat/attacks.hpp"
#include "server/sim/combat/hits.hpp"
#include "server/sim/world.hpp"

#include <algorithm>
#include <utility>

namespace skerry::sim::combat {
namespace {

using content::AttackKind;

constexpr Length heal_mark_radius = 900;

world::Barriers stops_shots_of(Team team) {
    return team == Team::wild ? world::blocks_flyer : world::blocks_sight;
}

/// The nearest enemy of the other team in the shape that the delivery has yet to hit.
Index next_victim(const World& world, std::uint32_t number, const world::Shape& shape) {
    const motion::Bodies& bodies = world.enemies.bodies;
    const Delivery& delivery = world.fight.delivery(number);
    Index victim = no_index;
    std::pair<Length, ActorId> nearest{INT32_MAX, {}};
    bodies.grid.near(shape.origin, bounding_radius(shape), [&](Index i) {
        const Fighter& fighter = world.enemies.fighters[i];
        if (!fighter.alive() || fighter.team() == delivery.team || !delivery.may_hit(bodies.id[i]) ||
            !reaches_enemy(shape, bodies.body(i), world.map) ||
            std::ranges::count(world.fight.enemies_done, std::pair(number, bodies.id[i])) > 0) {
            return;
        }
        if (const std::pair place{length(bodies.at[i] - shape.origin), bodies.id[i]}; place < nearest) {
            nearest = place;
            victim = i;
        }
    });
    return victim;
}

/// False once it has arrived.
bool fly(World& world, Projectile& projectile) {
    const content::Effect& effect = projectile.effect;
    const Vec2 was = projectile.at;
    const Vec2 way = projectile.to - projectile.from;
    world.fight.delivery(projectile.delivery).last_live = world.now;
    if (projectile.lobbed()) {
        const std::int32_t ticks = std::max(effect.flight.count, 1);
        const std::int32_t gone = ticks - (projectile.lands - world.now).count;
        projectile.at = projectile.from + scaled(way, gone, ticks);
        projectile.velocity = scaled(way, 1, ticks);
        projectile.height = arch(effect.height, gone, ticks);
        if (world.now >= projectile.lands) {
            strike_area(world, projectile.delivery, {.origin = projectile.to, .reach = effect.reach});
        }
        return world.now < projectile.lands;
    }
    const Length whole = std::max(length(way), 1);
    projectile.flown = std::min(projectile.flown + std::max(effect.speed.per_tick(), 1), whole);
    const Vec2 next = projectile.from + scaled(way, projectile.flown, whole);
    // Its line was clear when it left, but a gate may have shut since.
    projectile.at = world.map.furthest(was, next, 0, world::blocks_sight);
    projectile.velocity = with_length(way, effect.speed.per_tick());
    add_hazard(world, projectile.delivery,
               {.origin = was,
                .facing = angle_of(way),
                .reach = effect.radius,
                .travel = length(projectile.at - was)});
    return projectile.at == next && projectile.flown < whole;
}

} // namespace

world::Shape shape_of(const content::Effect& effect, const Launch& launch, const world::TileMap& map) {
    const Vec2 at = launch.from.at;
    switch (effect.kind) {
    case AttackKind::arc:
    case AttackKind::charge:
        return {world::ShapeKind::arc, at, launch.facing, effect.reach, launch.from.half_size,
                effect.half_angle};
    case AttackKind::leap:
    case AttackKind::blast:
        return {.origin = at, .facing = launch.facing, .reach = effect.reach, .body = launch.from.half_size};
    case AttackKind::lob:
        return {.origin = map.furthest(at, launch.aim, 0, world::blocks_sight), .reach = effect.reach};
    case AttackKind::heal: return {.origin = launch.aim, .reach = heal_mark_radius};
    case AttackKind::projectile: break;
    }
    const Vec2 end = at + along(launch.facing, launch.from.half_size + effect.travel);
    return {.origin = at,
            .facing = launch.facing,
            .reach = effect.radius,
            .travel = length(map.furthest(at, end, 0, stops_shots_of(launch.team)) - at)};
}

Blow blow_of(const content::Effect& effect, ActorId source, std::int32_t damage) {
    return {source, damage, effect.element, effect.level, effect.inflicts, effect.damage_over_time};
}

std::uint32_t release(World& world, const content::Effect& effect, const Launch& launch, const Blow& blow) {
    Fight& fight = world.fight;
    const auto number = static_cast<std::uint32_t>(fight.first_delivery + fight.deliveries.size());
    fight.deliveries.push_back({.blow = blow,
                                .team = launch.team,
                                .attack_id = launch.id,
                                .opened = world.now,
                                .last_live = world.now,
                                .detached = !is_carried(effect.kind),
                                .ends_on_hit = effect.kind == AttackKind::projectile});
    if (!is_carried(effect.kind)) {
        const world::Shape shape = shape_of(effect, launch, world.map);
        // It is tested from the centre, so that nobody is safe inside the attacker, but first seen at the
        // edge.
        fight.projectiles.push_back({.id = launch.id,
                                     .delivery = number,
                                     .target = launch.target,
                                     .from = launch.from.at,
                                     .to = shape.origin + along(shape.facing, shape.travel),
                                     .at = launch.from.at,
                                     .flown = launch.from.half_size,
                                     .height = effect.height,
                                     .starts = launch.starts,
                                     .lands = world.now + effect.flight,
                                     .effect = effect});
    }
    return number;
}

void add_hazard(World& world, std::uint32_t delivery, const world::Shape& shape) {
    Fight& fight = world.fight;
    if (fight.delivery(delivery).team == Team::wild) {
        fight.frame(world.now).hazards.push_back({shape, delivery});
        if (world.charmed.empty()) {
            return;
        }
    }
    for (Index victim = next_victim(world, delivery, shape); victim != no_index;
         victim = next_victim(world, delivery, shape)) {
        fight.enemies_done.emplace_back(delivery, world.enemies.bodies.id[victim]);
        hit_enemy(world, victim, fight.delivery(delivery).blow);
        spend(world, delivery);
    }
}

void strike_area(World& world, std::uint32_t delivery, const world::Shape& shape) {
    const Blow& blow = world.fight.delivery(delivery).blow;
    world.emit({world::EventType::impact,
                blow.source,
                {},
                shape.origin,
                shape.reach + shape.body,
                world::detail_of(blow.element)});
    add_hazard(world, delivery, shape);
}

void spend(World& world, std::uint32_t delivery) {
    Delivery& spent = world.fight.delivery(delivery);
    spent.spent = spent.ends_on_hit;
    const Index attacker = world.table.find(spent.blow.source);
    if (spent.spent && !spent.detached && attacker != no_index) {
        AttackRun& run = world.enemies.fighters[attacker].run;
        run.closes = run.id == spent.attack_id ? std::min(run.closes, world.now + one_tick) : run.closes;
    }
}

void fly_projectiles(World& world) {
    std::vector<Projectile>& projectiles = world.fight.projectiles;
    std::size_t kept = 0;
    for (Projectile& projectile : projectiles) {
        if (fly(world, projectile)) {
            projectiles[kept++] = projectile;
        }
    }
    projectiles.resize(kept);
}

void retire_deliveries(World& world) {
    Fight& fight = world.fight;
    std::erase_if(fight.projectiles,
                  [&](const Projectile& projectile) { return fight.delivery(projectile.delivery).spent; });
    const auto live = std::ranges::find_if(fight.deliveries, [&](const Delivery& delivery) {
        return delivery.last_live + world::max_view_lag >= world.now;
    });
    fight.first_delivery += static_cast<std::uint32_t>(live - fight.deliveries.begin());
    fight.deliveries.erase(fight.deliveries.begin(), live);
    std::erase_if(fight.enemies_done, [&](const auto& done) { return done.first < fight.first_delivery; });
}

} // namespace skerry::sim::combat
