#include "server/enemy/combat/shove.hpp"

#include "server/enemy/battle.hpp"

#include <algorithm>

namespace skerry::enemy::combat {
namespace {

/// A larger body is thrown less far, in proportion.
constexpr Length lightest_half_size = 500;

/// Terrain and players stop it. Other enemies do not, or nothing in a crowd could be moved: the heap that it
/// lands in unpacks as any heap does.
void throw_enemy(Battle& battle, Index i, Length distance, Vec2 origin) {
    motion::Bodies& bodies = battle.enemies.bodies;
    const Length weighed = distance * lightest_half_size / std::max(bodies.half_size[i], lightest_half_size);
    const Vec2 outward = bodies.at[i] - origin;
    if (outward == Vec2{}) {
        return;
    }
    world::Mover mover(bodies.at[i], bodies.half_size[i], battle.map, bodies.barriers(i),
                       battle.player_bodies);
    mover.advance(weighed < 0 ? clamped(-outward, -weighed) : with_length(outward, weighed));
    bodies.place(i, mover.at());
    bodies.note_overlaps(i);
}

} // namespace

HitResult hit_enemy_from(Battle& battle, Index i, const Blow& blow, Vec2 origin) {
    const Fighter& fighter = battle.enemies.fighters[i];
    const std::int32_t hp = fighter.vitals.hp;
    const HitResult result = hit_enemy(battle, i, blow);
    if (blow.shove != 0 && fighter.vitals.hp < hp && fighter.alive() && !fighter.attacking() &&
        !battle.enemies.kinds[i]->immune_to_hurt) {
        throw_enemy(battle, i, blow.shove, origin);
    }
    return result;
}

} // namespace skerry::enemy::combat
