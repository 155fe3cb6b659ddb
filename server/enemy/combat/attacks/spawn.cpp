#include "server/enemy/battle.hpp"
#include "server/enemy/combat/pattern.hpp"

// A spawn marks a place for each minion, and makes them there as its window opens.

namespace skerry::enemy::combat::attacks {
namespace {

world::Shape birthplace(const defs::Effect& /*effect*/, const Launch& launch, const world::TileMap& map) {
    return {.origin = map.furthest(launch.from.at, launch.aim, 0, world::blocks_flyer), .reach = 550};
}

/// Adding an enemy moves the arrays that the attackers are being read from, so it waits until they are done.
void order_birth(Battle& battle, const Firing& firing, const Launch& launch) {
    const defs::Effect& effect = attack_of(*firing.by.kind, firing.attack).effect;
    const Vec2 at = birthplace(effect, launch, battle.map).origin;
    battle.fight.births.push_back({firing.by, firing.attack, {at, launch.facing, 0, launch.target}});
}

} // namespace

constexpr AttackTraits spawn{
    .exclusive_keys = {"enemy", "count", "max_alive", "drops", "leads", "dies_with_maker", "place", "lasts",
                       "pattern"},
    .default_place = defs::Anchor::self,
    .spawns = true,
    .aim_leeway =
        [](const defs::Attack& attack) {
            return attack.effect.place == defs::Anchor::target ? Angle{} : core::half_turn;
        },
    .shape = birthplace,
    .fire = order_birth,
    .danger = [](const ActiveAttack& run, const defs::Effect&) { return Range<Ticks>{run.opens, run.opens}; },
};

} // namespace skerry::enemy::combat::attacks
