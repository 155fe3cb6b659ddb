#pragma once

#include "server/sim/combat/fight.hpp"
#include "shared/world/body.hpp"

namespace skerry::sim {
struct Player;
struct World;
} // namespace skerry::sim

// What damage does when it arrives.

namespace skerry::sim::combat {

/// `max(1, raw - def / 4 - raw * def / 600)`, rounded once at the end.
constexpr std::int32_t after_defence(std::int64_t raw, std::int64_t defence) {
    return std::max(core::divide_rounded(raw * 600 - defence * 150 - raw * defence, 600), 1);
}

/// Whether a shape hits an enemy's body, with no wall between.
bool reaches_enemy(const world::Shape& shape, const world::Body& body, const world::TileMap& map);

enum class HitResult : std::uint8_t { damaged, interrupted, killed };

HitResult hit_enemy(World& world, Index i, const Blow& blow);
void hit_player(World& world, Player& player, const Blow& blow);

/// Takes health without a hit. At 0 the enemy dies, or the player goes down.
void wound_enemy(World& world, Index i, std::int32_t amount, ActorId by);
void wound_player(World& world, Player& player, std::int32_t amount, ActorId by);

void heal_enemy(World& world, Index i, std::int32_t amount, ActorId by);
void kill_enemy(World& world, Index i, ActorId by);

} // namespace skerry::sim::combat
