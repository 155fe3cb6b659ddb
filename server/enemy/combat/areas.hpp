#pragma once

#include "server/enemy/combat/pattern.hpp"

// Lasting areas. One is a hazard on every tick that it lasts, so it is judged at each player's view tick as
// any other attack is, and whoever it hits is spared for its interval.

namespace skerry::enemy::combat {

/// No more are laid while this many last.
constexpr std::size_t max_areas = 1024;

// These are the traits that `area` and `heal_area` share.
world::Shape area_shape(const defs::Effect& effect, const Launch& launch, const world::TileMap& map);
Range<Ticks> area_danger(const ActiveAttack& run, const defs::Effect& effect);
Length area_range(const defs::Attack& attack);
Angle area_leeway(const defs::Attack& attack);
/// Turns an attacker that holds a sweeping area: back to where the sweep starts, and then along with it.
void turn_with_sweep(Attacker& a);
void lay_area(Battle& battle, const Firing& firing, const Launch& launch);

/// Moves the areas that are held or turning, lets each one hit or heal, and removes those that are over.
void run_areas(Battle& battle);

/// Ends each attack with `end_on_miss` whose latest pulse caught nobody. Every player has faced the hazards
/// of the tick `judged`, and a later pulse may yet catch one who lags.
void end_missed_areas(Battle& battle, Ticks judged);

/// How far ahead of a sweeping area the ground is marked.
constexpr Ticks sweep_warning = Ticks::from_seconds(0.6);

/// The sector that a sweeping area, now placed as `launch` says, covers in its next `sweep_warning`. It has
/// swept for `gone` of its `whole` time. Absent if it covers no new ground.
std::optional<world::Shape> ground_ahead(const defs::Effect& effect, const Launch& launch, Ticks gone,
                                         Ticks whole);

} // namespace skerry::enemy::combat
