#pragma once

#include "server/enemy/combat/combatant.hpp"
#include "shared/world/body.hpp"

// These functions apply damage, healing and statuses to enemies and players.

namespace skerry::enemy::combat {

/// It is 0 only for a multiplier of 0, which is how an attack is made harmless.
constexpr std::int32_t raw_damage(Ratio multiplier, std::int32_t attack) {
    return multiplier.permille == 0 ? 0 : std::max(multiplier.of(attack), 1);
}

/// `max(1, raw - def / 4 - raw * def / 600)`, rounded once at the end.
constexpr std::int32_t after_defence(std::int64_t raw, std::int64_t defence) {
    return std::max(core::divide_rounded(raw * 600 - defence * 150 - raw * defence, 600), 1);
}

/// Whether a shape hits an enemy's body, with no wall between.
bool reaches_enemy(const world::Shape& shape, const world::Body& body, const world::TileMap& map);

enum class HitResult : std::uint8_t { damaged, interrupted, killed };

HitResult hit_enemy(Battle& battle, Index i, const Blow& blow);
void hit_player(Battle& battle, PlayerCombatant& player, const Blow& blow);

/// Takes health without a hit. At 0 the enemy dies, or the player goes down.
void wound_enemy(Battle& battle, Index i, std::int32_t amount, ActorId by);
void wound_player(Battle& battle, PlayerCombatant& player, std::int32_t amount, ActorId by);

void heal_enemy(Battle& battle, Index i, std::int32_t amount, ActorId by);
void kill_enemy(Battle& battle, Index i, ActorId by);
/// Makes it a corpse, without any of the consequences of a death.
void lay_dead(Battle& battle, Index i);

/// Gives the statuses that a blow brings, but none of those that its victim `had` as it landed: a status
/// never refreshes, even by a hit that ends it. True if that stopped the enemy attacking.
bool afflict_enemy(Battle& battle, Index i, const Blow& blow, world::StatusSet had);
void afflict_player(Battle& battle, PlayerCombatant& player, const Blow& blow, world::StatusSet had);

/// Deals damage over time, and lifts the statuses that have run out.
void wear_statuses(Battle& battle);
void wear_statuses(Battle& battle, PlayerCombatant& player);

/// Whether paralysis spoils this attempt to attack.
bool fumbles(Battle& battle, const Vitals& vitals, Random& luck, const world::Body& who);

} // namespace skerry::enemy::combat
