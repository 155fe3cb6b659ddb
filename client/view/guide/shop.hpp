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
/// Returns the building's wares, less those of later chapters. The earliest and cheapest come first, and none
/// moves when it is bought.
std::vector<Ware> wares_of(const link::View& view, std::size_t building);
/// Returns a sentence on what later chapters add to the building, or an empty string.
std::string teaser_of(const link::View& view, std::size_t building);
/// Returns the cheapest purchase that wants nothing but its price, or null.
const world::PurchaseEntry* cheapest_ware(const link::View& view);
/// Returns the building that sells that purchase, if the player can propose it now.
std::optional<std::size_t> best_buy(const link::View& view);
/// Returns what the player has equipped in the slot of that name, or null.
const world::PurchaseEntry* equipped_in(const link::View& view, std::string_view slot);

/// Whether the building has gear that the party owns, for a slot that the player has left empty.
bool has_gear_to_take(const link::View& view, std::size_t building);
bool has_something_to_buy(const link::View& view, std::size_t building);

/// Remembers which of the party's gear the player has had the chance to equip.
class GearNews {
public:
    /// Call this once for each view.
    void update(const link::View& view);
    /// Call this when the player looks at the shop.
    void see_all(const link::View& view) { seen_ = view.board.owned; }
    /// Returns gear that they have neither seen nor equipped.
    std::optional<world::PurchaseId> unseen(const link::View& view) const;

private:
    std::optional<std::vector<world::PurchaseId>> seen_;
};

/// Whether a friend's proposal waits for the player's answer.
bool is_asked(const link::View& view);

} // namespace skerry::view::guide
