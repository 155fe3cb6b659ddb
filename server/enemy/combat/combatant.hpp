#pragma once

#include "server/enemy/combat/fight.hpp"

// How players hit and are hit. A dodge or a strike that looked good on the player's screen counts: each is
// judged against the hazards and the enemies' places of the tick that the player was looking at, their view
// tick. Nothing rewinds, so the enemy's side learns of a hit only when the input arrives.

namespace skerry::enemy::combat {

/// A player as combat knows it: a body on the other team, which the caller owns and moves.
struct PlayerCombatant {
    world::Body body;        ///< Take its id from the battle's `table.next_id()`.
    std::uint8_t number = 0; ///< Below 64, and different for each player.
    std::int32_t defence = 0;
    bool invulnerable = false;
    bool bodiless = false; ///< It does not block enemies.
    Angle facing;          ///< An enemy can tell whether it is being watched.

    // Combat changes only these, and `body.at` when an attack pushes.
    Vitals vitals;
    Random luck;
    Ticks knocked_down_until;
    Ticks floored_since;            ///< When its latest chain of knockdowns began.
    Ticks view_tick;                ///< The last tick whose hazards it has faced.
    Range<Ticks> dodges{{0}, {-1}}; ///< The view ticks that its latest dodge covers.

    bool down() const { return vitals.hp == 0; }
};

/// Against an enemy that is at least `height` off the ground, a swing has only `reach` of its reach.
struct HighTargets {
    Length height = 0;
    Ratio reach;
};

/// Starts this tick's frame, with the enemies where they have just moved to.
void remember_places(Battle& battle);
/// A view never goes back, so the places of the ticks before that one are not needed again.
void forget_places(Battle& battle, Ticks seen_by_all);

void begin_dodge(PlayerCombatant& player, Ticks view, Ticks lasts);

/// Tests the player, standing at `at`, against the hazards of each tick up to `view` that it has not yet
/// faced. It must not fall more than `world::max_view_lag` behind the battle.
void resolve_hazards(Battle& battle, PlayerCombatant& player, Vec2 at, Ticks view);

/// Hits the enemies that were in the arc at the player's view tick. False if there was none.
bool swing(Battle& battle, const PlayerCombatant& player, const world::Shape& arc, Blow blow,
           HighTargets high = {});

} // namespace skerry::enemy::combat
