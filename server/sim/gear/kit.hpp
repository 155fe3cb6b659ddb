#pragma once

#include "server/sim/world.hpp"

#include <span>
#include <string_view>
#include <vector>

// A purchase belongs to the world. Each player equips what they like of it, and their kit follows from that.

namespace skerry::sim::gear {

inline const Kit& kit_of(const World& world, const Player& player) {
    return world.gear.kits[index_of(player.seat)];
}

/// The rules of a player who has this purchase and nothing else.
world::PlayerRules rules_with(const content::Content& content, PurchaseId id);

/// For each technique that players choose among, the catalogue's entry for the form that it takes.
std::vector<world::TechniqueId> forms_of(const World& world, const Player& player);
world::TechniqueId form_of(const World& world, const Player& player, std::size_t technique);

/// Puts a purchase in its slot, in place of whatever was there. False, with nothing changed, unless the
/// player is at home and the purchase is owned and has a slot.
bool equip(World& world, Player& player, PurchaseId id);
/// False unless the player is at home and has it on.
bool unequip(World& world, Player& player, PurchaseId id);
/// Gives a new character whichever of these are owned, wherever it stands.
void wear(World& world, Player& player, std::span<const PurchaseId> ids);

/// Derives the kit of a character that has just been put in the world.
void fit(World& world, Player& player);
/// Derives afresh each kit that a purchase has outdated.
void refit(World& world);
/// Ends every power and buffered cast, and derives every kit afresh, for new enemies or new content.
void reset(World& world);

/// What is wrong with the player's gear; empty if nothing is.
std::string_view fault_of(const World& world, const Player& player);

} // namespace skerry::sim::gear
