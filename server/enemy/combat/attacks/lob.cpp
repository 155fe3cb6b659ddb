#include "server/enemy/combat/attacker.hpp"

// A lob is thrown over every body, and hits a circle where its target stood when it was thrown.

namespace skerry::enemy::combat::attacks {
namespace {

world::Shape landing_circle(const defs::Effect& effect, const Launch& launch, const world::TileMap& map) {
    return {.origin = map.furthest(launch.from.at, launch.aim, 0, world::blocks_sight),
            .reach = effect.reach};
}

bool fly_in_an_arch(Battle& battle, Projectile& thrown) {
    const Vec2 way = thrown.to - thrown.from;
    const std::int32_t ticks = std::max(thrown.effect.flight.count, 1);
    const std::int32_t gone = ticks - (thrown.lands - battle.now).count;
    thrown.at = thrown.from + scaled(way, gone, ticks);
    thrown.velocity = scaled(way, 1, ticks);
    thrown.height = arch(thrown.effect.height, gone, ticks);
    if (battle.now >= thrown.lands) {
        strike_area(battle, thrown.delivery, {.origin = thrown.to, .reach = thrown.effect.reach});
    }
    return battle.now < thrown.lands;
}

Range<Ticks> tick_of_landing(const ActiveAttack& run, const defs::Effect& effect) {
    return {run.opens + effect.flight, run.opens + effect.flight + one_tick};
}

} // namespace

constexpr AttackTraits lob{
    .exclusive_keys = {"flight", "place", "pattern"},
    .default_height = 2 * one_u,
    .castable = true,
    .needs_no_path = true,
    .missile = Missile::lob,
    .shape = landing_circle,
    .fire = fire_missile,
    .fly = fly_in_an_arch,
    .danger = tick_of_landing,
};

} // namespace skerry::enemy::combat::attacks
