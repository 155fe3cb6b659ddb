#include "server/enemy/combat/areas.hpp"

#include "server/enemy/combat/attacker.hpp"

namespace skerry::enemy::combat {
namespace {

/// Deliveries are forgotten in order, so one that lasted a minute would keep all later ones for that long.
constexpr Ticks delivery_lifetime = one_second;
/// A turning area hits at least this often along the path of its tip, so that it never skips over anyone.
constexpr Length widest_gap = 600;
constexpr std::int32_t most_steps_a_tick = 32;

/// An area that is not at its target turns about its attacker, and keeps its distance from them.
Launch turned(const Area& area, Angle facing) {
    Launch launch = area.launch;
    launch.facing = facing;
    launch.aim = launch.from.at + along(facing + area.bearing, area.distance);
    return launch;
}

/// False once the attacker has let go of it.
bool follow_holder(const Battle& battle, Area& area, Angle& facing, bool& paused) {
    const Index i = battle.table.find(area.by.id);
    if (i == no_index) {
        return false;
    }
    const Fighter& fighter = battle.enemies.fighters[i];
    if (fighter.state != FighterState::active || fighter.run.id != area.held_in) {
        return false;
    }
    paused = !ability(fighter.vitals, battle.rules().statuses, battle.now).can_attack;
    area.launch.from = battle.enemies.bodies.body(i);
    area.sweep_starts = fighter.run.opens;
    area.ends = fighter.run.closes;
    facing = battle.enemies.facings[i] + area.base;
    return true;
}

void renew_delivery(Battle& battle, Area& area) {
    Fight& fight = battle.fight;
    const defs::Attack& attack = area.definition();
    // A pause may have outlasted the delivery.
    if (battle.now >= area.renew_at || area.delivery < fight.first_delivery) {
        area.delivery = static_cast<std::uint32_t>(fight.first_delivery + fight.deliveries.size());
        area.renew_at = battle.now + delivery_lifetime;
        fight.deliveries.push_back({.blow = area.blow,
                                    .team = area.by.team,
                                    .attack_id = area.launch.id,
                                    .only = attack.single_target ? area.launch.target : ActorId::none,
                                    .opened = area.laid,
                                    .detached = !area.held(),
                                    .interruptible = area.held() && attack.interruptible,
                                    .ends_on_hit = attack.stop_on_hit,
                                    .lasting = &attack});
    }
    fight.delivery(area.delivery).last_live = battle.now;
}

void hit_along_turn(Battle& battle, Area& area, Angle from) {
    renew_delivery(battle, area);
    const std::int32_t turn = turn_between(from, area.launch.facing);
    // A turn of 65,536 is 2 pi radians, so a radian is 10,430.
    const std::int64_t path =
        std::int64_t{std::abs(turn)} * (area.distance + bounding_radius(area.shape)) / 10430;
    const auto steps =
        static_cast<std::int32_t>(std::min<std::int64_t>(path / widest_gap + 1, most_steps_a_tick));
    for (std::int32_t step = 1; step < steps; ++step) {
        const Launch between = turned(area, from + defs::Turn{turn * step / steps}.angle());
        add_hazard(battle, area.delivery, area_shape(area.definition().effect, between, battle.map));
    }
    add_hazard(battle, area.delivery, area.shape);
}

void heal_within(Battle& battle, const Area& area) {
    const motion::Bodies& bodies = battle.enemies.bodies;
    bodies.grid.near(area.shape.origin, bounding_radius(area.shape), [&](Index i) {
        const Fighter& fighter = battle.enemies.fighters[i];
        if (battle.enemies.wounded[i] != 0 && fighter.team() == area.by.team &&
            fighter.vitals.hp < fighter.vitals.max_hp &&
            reaches_enemy(area.shape, bodies.body(i), battle.map)) {
            heal_enemy(battle, i, area.blow.damage, area.by.id);
        }
    });
}

void run_area(Battle& battle, Area& area) {
    const defs::Effect& effect = area.definition().effect;
    const Angle was = area.launch.facing;
    Angle facing =
        area.base + effect.area.swept(battle.now - area.sweep_starts, area.ends - area.sweep_starts);
    bool paused = false;
    if (area.held() && !follow_holder(battle, area, facing, paused)) {
        area.ends = battle.now;
    }
    if (battle.now >= area.ends) {
        return;
    }
    area.launch = turned(area, facing);
    area.shape = area_shape(effect, area.launch, battle.map);
    if (battle.now < area.opens || paused) {
        return;
    }
    if (!traits_of(effect.kind).heals) {
        hit_along_turn(battle, area, was);
    } else if ((battle.now - area.opens).count % effect.area.interval.count == 0) {
        heal_within(battle, area);
    }
}

} // namespace

world::Shape area_shape(const defs::Effect& effect, const Launch& launch, const world::TileMap& map) {
    const Vec2 origin = map.furthest(launch.from.at, launch.aim, 0, world::blocks_sight);
    const Length body = launch.aim == launch.from.at ? launch.from.half_size : 0;
    switch (effect.area.shape) {
    case defs::AreaShape::line: {
        const Vec2 end = origin + along(launch.facing, body + effect.reach);
        const world::Barriers stops = launch.team == Team::wild ? world::blocks_flyer : world::blocks_sight;
        return {.origin = origin,
                .facing = launch.facing,
                .reach = effect.radius,
                .travel = length(map.furthest(origin, end, 0, stops) - origin)};
    }
    case defs::AreaShape::cone:
        return {world::ShapeKind::arc, origin, launch.facing, effect.reach, body, effect.half_angle};
    case defs::AreaShape::circle: break;
    }
    return {.origin = origin, .reach = effect.reach, .body = body};
}

Range<Ticks> area_danger(const ActiveAttack& run, const defs::Effect& effect) {
    const Ticks opens = run.opens + effect.area.delay;
    return {opens, effect.place == defs::Anchor::held ? run.closes : opens + effect.area.lasts};
}

Length area_range(const defs::Attack& attack) {
    return attack.effect.place == defs::Anchor::target ? 8 * one_u
                                                       : attack.effect.reach + attack.pattern.furthest();
}

Angle area_leeway(const defs::Attack& attack) {
    const bool all_round = attack.effect.area.shape == defs::AreaShape::circle &&
                           attack.effect.place != defs::Anchor::target && !attack.pattern.distance;
    return all_round ? core::half_turn : Angle{};
}

void turn_with_sweep(Attacker& a) {
    const defs::Lasting& area = a.effect.area;
    if (area.sweep == 0 || a.effect.place != defs::Anchor::held) {
        return;
    }
    const Angle goal = a.run.heading + area.swept(a.battle.now - a.run.opens, a.run.closes - a.run.opens);
    a.facing = a.battle.now < a.run.opens ? turned_toward(a.facing, goal, a.definition.turn) : goal;
}

void lay_area(Battle& battle, const Firing& firing, const Launch& launch) {
    if (battle.fight.areas.size() >= max_areas) {
        return;
    }
    const defs::Effect& effect = attack_of(*firing.by.kind, firing.attack).effect;
    const Ticks opens = battle.now + effect.area.delay;
    Area area{.by = firing.by,
              .attack = firing.attack,
              .blow = firing.blow,
              .launch = launch,
              .base = launch.facing - effect.area.swept(Ticks{}, one_tick),
              .shape = area_shape(effect, launch, battle.map),
              .laid = battle.now,
              .opens = opens,
              .sweep_starts = opens,
              .ends = opens + effect.area.lasts};
    if (effect.place == defs::Anchor::target) {
        area.launch.from = {.at = area.shape.origin, .half_size = area.shape.body};
    } else {
        area.bearing = angle_of(launch.aim - launch.from.at) - launch.facing;
        area.distance = length(launch.aim - launch.from.at);
    }
    if (effect.place == defs::Anchor::held && firing.attached) {
        const Index holder = battle.table.find(firing.by.id);
        const ActiveAttack& run = battle.enemies.fighters[holder].run;
        area.held_in = run.id;
        area.base = area.base - (effect.area.sweep != 0 ? run.heading : battle.enemies.facings[holder]);
    }
    battle.fight.areas.push_back(area);
}

void run_areas(Battle& battle) {
    Fight& fight = battle.fight;
    for (Area& area : fight.areas) {
        if (battle.now < area.ends || area.held()) {
            run_area(battle, area);
        }
    }
    std::erase_if(fight.areas, [&](const Area& area) { return battle.now >= area.ends; });
    std::erase_if(fight.respites,
                  [&](const Respite& respite) { return respite.ends + world::max_view_lag < battle.now; });
}

void end_missed_areas(Battle& battle, Ticks judged) {
    for (const Area& area : battle.fight.areas) {
        if (!area.held() || !area.definition().end_on_miss || judged < area.opens) {
            continue;
        }
        // A victim's respite runs until the next pulse, which renews it if they are still caught.
        const bool holds_someone = std::ranges::any_of(battle.fight.respites, [&](const Respite& respite) {
            return respite.source == area.by.id && respite.attack == &area.definition() && !respite.dodged &&
                   judged < respite.ends;
        });
        if (const Index holder = battle.table.find(area.by.id); !holds_someone && holder != no_index) {
            ActiveAttack& run = battle.enemies.fighters[holder].run;
            run.closes = run.id == area.held_in ? std::min(run.closes, battle.now + one_tick) : run.closes;
        }
    }
}

std::optional<world::Shape> ground_ahead(const defs::Effect& effect, const Launch& launch, Ticks gone,
                                         Ticks whole) {
    const defs::Lasting& area = effect.area;
    const bool at_target = effect.place == defs::Anchor::target;
    const Length out = at_target ? 0 : length(launch.aim - launch.from.at);
    const std::int32_t turn = area.swept_turns(gone + sweep_warning, whole) - area.swept_turns(gone, whole);
    if (turn == 0 || (area.shape == defs::AreaShape::circle && out == 0)) {
        return std::nullopt;
    }
    const std::int32_t width = area.shape == defs::AreaShape::cone ? effect.half_angle.turns : 0;
    const std::int32_t half = std::min<std::int32_t>(std::abs(turn) / 2 + width, core::half_turn.turns);
    return world::Shape{world::ShapeKind::arc,
                        at_target ? launch.aim : launch.from.at,
                        launch.facing + defs::Turn{turn / 2}.angle(),
                        out + effect.reach + (area.shape == defs::AreaShape::line ? effect.radius : 0),
                        at_target || out > 0 ? 0 : launch.from.half_size,
                        defs::Turn{half}.angle()};
}

} // namespace skerry::enemy::combat
