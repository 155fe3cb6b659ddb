#pragma once

#include "client/link/view.hpp"

// What the shop offers one player. The server decides in the end; this says beforehand what it will answer.

namespace skerry::view::guide {

enum class Standing : std::uint8_t {
    for_sale,
    too_dear, ///< It wants only more in the bank, or another proposal to be settled.
    locked,   ///< It wants a later chapter, or another purchase.
    proposed,
    built, ///< Owned, and works for everyone.
    owned, ///< Owned, and the player may equip it.
    equipped
};

struct Ware {
    world::PurchaseId id = 0;
    Standing standing{};
    std::string note;             ///< Why it cannot be bought, or what else the player should know.
    std::string verb;             ///< What choosing it does. It is empty if that does nothing.
    world::RequestKind request{}; ///< What choosing it asks of the server.
};

bool is_owned(const link::View& view, world::PurchaseId id);
Ware ware_of(const link::View& view, world::PurchaseId id);
/// Returns the building's wares in the catalogue's order, so that none moves when it is bought.
std::vector<Ware> wares_of(const link::View& view, std::size_t building);
/// Returns what the player has equipped in the slot of that name, or null.
const world::PurchaseEntry* equipped_in(const link::View& view, std::string_view slot);

/// Whether the building has gear that the party owns, for a slot that the player has left empty.
bool has_gear_to_take(const link::View& view, std::size_t building);
bool has_something_to_buy(const link::View& view, std::size_t building);
/// Returns the first building that stands on this map and passes the test.
const world::BuildingEntry* first_building(const link::View& view,
                                           bool (*test)(const link::View&, std::size_t));

/// Whether a friend's proposal waits for the player's answer.
bool is_asked(const link::View& view);

} // namespace skerry::view::guide
