#pragma once

#include "server/sim/gear/kit.hpp"

// A power answers an occasion, such as a kill or a dodge, with one or more pulses. Every pulse hurts through
// `hit_enemy` in its owner's name, so leash protection holds for it as it does for a strike.

namespace skerry::sim::gear {

/// No power happens, and no chain jumps, further than this from its owner. Kills that burst into further
/// kills would otherwise cross the whole land.
constexpr Length power_range = 14 * one_u;

/// Something that has happened to a player, or that they have done.
struct Cause {
    content::Occasion occasion{};
    Vec2 at;
    Angle facing;
    std::size_t technique = 0; ///< Of a cast.
};

/// Sets off the player's powers that answer it. During combat, those with no delay happen at once.
void set_off(World& world, Player& player, const Cause& cause);

/// Runs the pulses that are due. Call it during combat.
void run_pulses(World& world);

/// Sets off the powers that answer this tick's events, for the next tick.
void answer_events(World& world);

// pulse.cpp

/// Does what one pulse does. `seen` judges it against the enemies as its owner saw them, as a strike is.
void run_pulse(World& world, Player& owner, const Pulse& pulse, bool seen);

/// A swept shape, cut short at the first wall.
world::Shape up_to_wall(world::Shape shape, const world::TileMap& map);

inline const content::Power& power_of(const World& world, PowerId id) {
    return world.content->purchases[id.purchase].powers[id.index];
}

} // namespace skerry::sim::gear
