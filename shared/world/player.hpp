#pragma once

#include "shared/core/angle.hpp"
#include "shared/core/fields.hpp"
#include "shared/world/body.hpp"
#include "shared/world/shape.hpp"
#include "shared/world/terms.hpp"

#include <cstdint>
#include <optional>
#include <span>

namespace skerry::world {

/// The furthest that a player's view tick may trail the server's. Half of it is for the round trip, and the
/// rest for interpolation, jitter and lost packets.
constexpr Ticks max_view_lag{30};

/// What a player does for one tick. It is all that a client may say about the fight.
struct Input {
    /// The tick that the player was looking at. The simulation clamps it.
    Ticks view_tick;
    /// The way to walk: 127 is full speed along an axis, and nothing is faster than full speed.
    std::int8_t move_x = 0;
    std::int8_t move_y = 0;
    Angle aim;
    /// Strike, dodge and cast may be held: each happens whenever it is ready. A dodge goes the way of
    /// the walk, or of the aim when standing.
    bool strike = false;
    bool dodge = false;
    bool cast = false;
    /// Each input that has this set flips whether the player is ready for the next land.
    bool toggle_ready = false;
    /// The technique to cast.
    TechniqueId technique{};

    bool operator==(const Input&) const = default;
};

/// Sets an input's walk to cover as much of `offset` as one tick at `speed` can.
void walk_toward(Input& input, Vec2 offset, Speed speed);

/// The part of a player's abilities that a client needs in order to predict them.
struct PlayerRules {
    std::int32_t hp = 100;
    Length half_size = 400;
    Speed speed{5000};
    Length strike_reach = 1800;
    Angle strike_half_angle = Angle::from_degrees(60);
    std::int32_t strike_damage = 12;
    Ticks strike_interval = Ticks::from_seconds(0.45);
    Speed dodge_speed{8000};
    Ticks dodge_time = Ticks::from_seconds(0.4);
    Ticks dodge_invulnerable = Ticks::from_seconds(0.2);
    Ticks dodge_cooldown = Ticks::from_seconds(0.9); ///< From the start of the dodge.
    Length revive_radius = 1800;
    Ticks revive_time = Ticks::from_seconds(2);
    Ticks wake_time = Ticks::from_seconds(12);
    Length strike_width = 0;   ///< Above 0, the strike is a thrust along a line, and this is half its width.
    bool dodge_passes = false; ///< Enemies do not block the dodge.
    std::optional<std::uint16_t> weapon_model; ///< Absent: the cutlass.

    bool operator==(const PlayerRules&) const = default;
};

/// What a strike covers, if no wall is in the way.
Shape strike_shape(const PlayerRules& rules, Vec2 at, Angle aim);

/// The state that inputs act on. Its timers count inputs, so replaying the same inputs gives the same result
/// however they were spread over ticks.
struct PlayerMotion {
    Vec2 at;
    Angle facing;
    Angle dodge_direction;
    Ticks dodge_left;
    Ticks dodge_cooldown;
    Ticks strike_cooldown;

    bool operator==(const PlayerMotion&) const = default;
};
SKERRY_FIELDS(PlayerMotion, at, facing, dodge_direction, dodge_left, dodge_cooldown, strike_cooldown)

/// What statuses, a knockdown or being down leave a player able to do.
struct Ability {
    Ratio speed; ///< 0: cannot walk or dodge.
    bool can_attack = true;

    bool operator==(const Ability&) const = default;
};

/// The actions that an input started.
struct Began {
    bool dodge = false;
    bool strike = false;
};

/// Applies one input. The server runs this, and a client predicts its own character with it.
Began walk(PlayerMotion& motion, const Input& input, const Ability& ability, const PlayerRules& rules,
           const TileMap& map, std::span<const Body> enemies);

} // namespace skerry::world
