#include "server/enemy/combat/revival.hpp"

#include "server/enemy/battle.hpp"
#include "server/enemy/combat/hits.hpp"

#include <algorithm>

namespace skerry::enemy::combat {
namespace {

constexpr Length furthest_from_corpse = 3 * one_u;

/// Someone may be standing on the corpse, or a gate may have shut on it.
std::optional<Vec2> room_to_rise(const Battle& battle, Index i) {
    const world::Body body = battle.enemies.bodies.body(i);
    const world::Barriers barriers =
        battle.enemies.kinds[i]->hover > 0 ? world::blocks_flyer : world::blocks_walker;
    const Length furthest = furthest_from_corpse + body.half_size;
    const motion::SpotWanted wanted{body.at, body.half_size, barriers, 0, body.id, furthest};
    const std::optional<Vec2> spot = nearest_spot(wanted, battle.enemies.bodies, surroundings(battle));
    return spot && within(*spot, body.at, furthest) ? spot : std::nullopt;
}

} // namespace

void revive(Battle& battle, Index i, Ratio health, Index reviver) {
    Enemies& enemies = battle.enemies;
    Fighter& fighter = enemies.fighters[i];
    const defs::Enemy& kind = *enemies.kinds[i];
    // One that died on this very tick has yet to drop its loot and fire its triggers.
    const bool laid_out = enemies.minds[i].phase == world::Phase::dead;
    if (!is_revivable(fighter, kind) || !laid_out || enemies.living >= core::max_living_enemies) {
        return;
    }
    const std::optional<Vec2> at = room_to_rise(battle, i);
    if (!at) {
        return;
    }
    motion::Bodies& bodies = enemies.bodies;
    bodies.height[i] = kind.hover;
    bodies.flying[i] = kind.hover > 0 ? 1 : 0;
    bodies.place(i, *at);
    bodies.set_solidity(i, motion::Solidity::solid);
    bodies.note_overlaps(i);

    fighter.state = FighterState::free;
    fighter.vitals = {.hp = 0, .max_hp = fighter.vitals.max_hp};
    fighter.origin.drops = false;
    fighter.origin.revived = true;
    ++enemies.living;
    enemies.wakefulness[i] = ai::Wakefulness::awake;
    heal_enemy(battle, i, std::max(health.of(fighter.vitals.max_hp), 1), bodies.id[reviver]);
    battle.fight.signals.push_back({AiSignal::Kind::revived, bodies.id[i], enemies.minds[reviver].target});
}

} // namespace skerry::enemy::combat
