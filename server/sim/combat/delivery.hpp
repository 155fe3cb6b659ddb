#pragma once

#include "server/sim/combat/fight.hpp"
#include "shared/world/body.hpp"

namespace skerry::sim {
struct World;
}

// How an effect gets from whoever released it to whoever it hits. Enemies' attacks and players' techniques
// both come through here.

namespace skerry::sim::combat {

/// Who releases an effect, and at what.
struct Launch {
    world::Body from;
    Team team{};
    Angle facing;
    Vec2 aim; ///< Where a lob or a heal is meant for.
    ActorId target{};
    std::uint32_t id = 0;
    Ticks starts;
};

/// Whether that kind hits from the attacker's body, for as long as its window is open.
constexpr bool is_carried(content::AttackKind kind) {
    return kind != content::AttackKind::projectile && kind != content::AttackKind::lob &&
           kind != content::AttackKind::heal;
}

/// The height of a throw or a leap, `gone` ticks into one of `ticks`: 4 t (1 - t) of its top.
constexpr Length arch(Length top, std::int64_t gone, std::int64_t ticks) {
    return core::divide_rounded(4 * gone * (ticks - gone) * top, ticks * ticks);
}

/// Where the effect would hit if it were released now and its attacker stayed put.
world::Shape shape_of(const content::Effect& effect, const Launch& launch, const world::TileMap& map);

Blow blow_of(const content::Effect& effect, ActorId source, std::int32_t damage);

/// Opens a delivery, lets go of its projectile if it has one, and gives its number.
std::uint32_t release(World& world, const content::Effect& effect, const Launch& launch, const Blow& blow);

/// Makes a shape hit on this tick: enemies at once, and each player when they come to see it.
void add_hazard(World& world, std::uint32_t delivery, const world::Shape& shape);

/// A hazard with a flash: a landing or an explosion.
void strike_area(World& world, std::uint32_t delivery, const world::Shape& shape);

/// Ends a delivery that stops on its first hit, along with its projectile or its charge.
void spend(World& world, std::uint32_t delivery);

void fly_projectiles(World& world);

/// Forgets the deliveries that no player can still be looking at.
void retire_deliveries(World& world);

} // namespace skerry::sim::combat
