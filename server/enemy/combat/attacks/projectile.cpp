#include "server/enemy/combat/attacker.hpp"

// A projectile flies straight ahead or homes in, and stops at the first body or wall that it meets.

namespace skerry::enemy::combat::attacks {
namespace {

world::Shape line_of_fire(const defs::Effect& effect, const Launch& launch, const world::TileMap& map) {
    const Vec2 at = launch.from.at;
    const Vec2 end = at + along(launch.facing, launch.from.half_size + effect.travel);
    // Home shelters players from enemies' shots, but does not stop their own.
    const world::Barriers stops = launch.team == Team::wild ? world::blocks_flyer : world::blocks_sight;
    return {.origin = at,
            .facing = launch.facing,
            .reach = effect.radius,
            .travel = length(map.furthest(at, end, 0, stops) - at)};
}

bool fly_straight(Battle& battle, Projectile& shot) {
    const defs::Effect& effect = shot.effect;
    const Vec2 was = shot.at;
    const Vec2 way = shot.to - shot.from;
    const Length whole = std::max(length(way), 1);
    shot.flown = std::min(shot.flown + std::max(effect.speed.per_tick(), 1), whole);
    const Vec2 next = shot.from + scaled(way, shot.flown, whole);
    // Its line was clear when it left, but a gate may have shut since.
    shot.at = battle.map.furthest(was, next, 0, world::blocks_sight);
    shot.velocity = with_length(way, effect.speed.per_tick());
    add_hazard(
        battle, shot.delivery,
        {.origin = was, .facing = angle_of(way), .reach = effect.radius, .travel = length(shot.at - was)});
    return shot.at == next && shot.flown < whole;
}

/// Its line is laid anew on each tick.
bool fly_homing(Battle& battle, Projectile& shot) {
    const defs::Effect& effect = shot.effect;
    Angle heading = angle_of(shot.to - shot.from);
    const std::optional<Actor> target = senses_of(battle).find(shot.target);
    if (target && target->standing && !target->sheltered) {
        heading = turned_toward(heading, angle_of(target->at - shot.at), effect.homing);
    }
    const Length stride = std::max(effect.speed.per_tick(), 1);
    const bool wild = battle.fight.delivery(shot.delivery).team == Team::wild;
    shot.velocity = along(heading, stride);
    shot.from = shot.at;
    // A far point keeps the heading exact, however slow the shot is.
    shot.to = shot.from + along(heading, 64 * one_u);
    shot.at = battle.map.furthest(shot.from, shot.from + shot.velocity, 0,
                                  wild ? world::blocks_flyer : world::blocks_sight);
    shot.flown += stride;
    add_hazard(battle, shot.delivery,
               {.origin = shot.from,
                .facing = heading,
                .reach = effect.radius,
                .travel = length(shot.at - shot.from)});
    return shot.at == shot.from + shot.velocity && shot.flown < effect.travel;
}

} // namespace

constexpr AttackTraits projectile{
    .exclusive_keys = {"radius", "travel", "pattern", "homing", "pierces"},
    .default_range = [](const defs::Attack& attack) { return attack.effect.travel; },
    .grows = {"travel", &defs::Effect::travel},
    .castable = true,
    .needs_no_path = true,
    .missile = Missile::shot,
    .shape = line_of_fire,
    .fire = fire_missile,
    .fly =
        [](Battle& battle, Projectile& shot) {
            return shot.effect.homing == Angle{} ? fly_straight(battle, shot) : fly_homing(battle, shot);
        },
    .danger = [](const ActiveAttack& run, const defs::Effect&) { return Range<Ticks>{run.opens, run.opens}; },
};

} // namespace skerry::enemy::combat::attacks
