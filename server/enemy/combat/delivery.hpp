#pragma once

#include "server/enemy/combat/fight.hpp"
#include "shared/world/body.hpp"

// Delivery takes an effect from whoever released it to whoever it hits. Enemies' attacks and players'
// techniques both use it.

namespace skerry::enemy::combat {

/// The height of a throw or a leap, `gone` ticks into one of `ticks`: 4 t (1 - t) of its top.
constexpr Length arch(Length top, std::int64_t gone, std::int64_t ticks) {
    return core::divide_rounded(4 * gone * (ticks - gone) * top, ticks * ticks);
}

Blow blow_of(const defs::Effect& effect, ActorId source, std::int32_t damage);

/// `stat` is the attacker's attack stat, and `recovered` the tick on which its recovery ends.
Blow blow_of(const defs::Attack& attack, ActorId source, std::int32_t stat, Ticks recovered);

/// Opens a delivery, lets go of its projectile if it has one, and gives its number.
std::uint32_t release(Battle& battle, const defs::Effect& effect, const Launch& launch, const Blow& blow);

/// Makes a shape hit on this tick. Enemies in it are hit at once, and each player when their view reaches
/// this tick.
void add_hazard(Battle& battle, std::uint32_t delivery, const world::Shape& shape);

/// Adds a hazard and an `impact` event, for a landing or an explosion.
void strike_area(Battle& battle, std::uint32_t delivery, const world::Shape& shape);

/// Whether a lasting area's delivery must spare this victim on that tick, having hit them too lately.
bool in_respite(const Fight& fight, const Delivery& delivery, ActorId victim, Ticks tick);
void begin_respite(Fight& fight, const Delivery& delivery, ActorId victim, Ticks tick, bool dodged);

/// Ends a delivery that stops on its first hit, along with its projectile, its area or its charge. Its victim
/// is `at` that place.
void spend(Battle& battle, std::uint32_t delivery, Vec2 at);

void fly_projectiles(Battle& battle);

/// Forgets the deliveries that no player can still be looking at.
void retire_deliveries(Battle& battle);

} // namespace skerry::enemy::combat
