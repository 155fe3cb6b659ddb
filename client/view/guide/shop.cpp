#include "client/view/guide/shop.hpp"

#include "client/view/guide/situation.hpp"

#include <fmt/core.h>

namespace skerry::view::guide {
namespace {

using world::PurchaseId;
using world::RequestKind;

bool is_equipped(const link::View& view, PurchaseId id) {
    const world::SeatEntry* entry = my_entry(view);
    return entry != nullptr && std::ranges::count(entry->loadout, id) > 0;
}

Ware owned_ware(const link::View& view, PurchaseId id) {
    const std::string& slot = view.catalogue->purchases[id].slot;
    if (slot.empty()) {
        return {id, Standing::built, "It is working for the whole party."};
    }
    if (is_equipped(view, id)) {
        return {id, Standing::equipped, "You have this equipped.", "Unequip", RequestKind::unequip};
    }
    const world::PurchaseEntry* worn = equipped_in(view, slot);
    return {id, Standing::owned,
            worn != nullptr ? fmt::format("It is free to equip, in place of {}.", worn->name)
                            : "The party owns it, so it is free to equip.",
            "Equip", RequestKind::equip};
}

Ware proposed_ware(const link::View& view, const world::Proposal& proposal) {
    if (proposal.by == view.seat) {
        return {proposal.purchase, Standing::proposed, "Your friends are being asked.", "Withdraw",
                RequestKind::object};
    }
    const std::string note = view.player_name(proposal.by) + " wants to buy this.";
    return is_asked(view) ? Ware{proposal.purchase, Standing::proposed, note, "Agree", RequestKind::agree}
                          : Ware{proposal.purchase, Standing::proposed, note, "Object", RequestKind::object};
}

/// Returns an empty string if nothing but its price stands in the way.
std::string lock_of(const link::View& view, const world::PurchaseEntry& purchase) {
    if (view.board.campaign == 0 && purchase.chapter > view.board.chapter) {
        return fmt::format("It is sold from chapter {}.", purchase.chapter + 1);
    }
    std::string lacking;
    for (const PurchaseId needed : purchase.needs) {
        if (!is_owned(view, needed)) {
            lacking += (lacking.empty() ? "" : " and ") + view.catalogue->purchases[needed].name;
        }
    }
    return lacking.empty() ? "" : fmt::format("It needs {} first.", lacking);
}

/// Returns an empty string if the player can propose to spend that much now.
std::string shortfall_of(const link::View& view, std::int32_t cost) {
    const world::SeatEntry* entry = my_entry(view);
    const std::int64_t spendable = entry != nullptr ? entry->spendable : 0;
    if (cost > view.docking.bank) {
        return fmt::format("Bank {} more to buy it.", cost - view.docking.bank);
    }
    if (cost > spendable) {
        return fmt::format("You can spend {}. The rest is kept for the friends who banked it.", spendable);
    }
    return view.board.proposal ? "Another purchase is being decided." : "";
}

} // namespace

bool is_owned(const link::View& view, PurchaseId id) {
    return std::ranges::count(view.board.owned, id) > 0;
}

Ware ware_of(const link::View& view, PurchaseId id) {
    const world::PurchaseEntry& purchase = view.catalogue->purchases[id];
    if (is_owned(view, id)) {
        return owned_ware(view, id);
    }
    if (view.board.proposal && view.board.proposal->purchase == id) {
        return proposed_ware(view, *view.board.proposal);
    }
    if (std::string lock = lock_of(view, purchase); !lock.empty()) {
        return {id, Standing::locked, std::move(lock)};
    }
    if (std::string shortfall = shortfall_of(view, purchase.cost); !shortfall.empty()) {
        return {id, Standing::too_dear, std::move(shortfall)};
    }
    const bool alone = view.players.size() <= 1;
    return {id, Standing::for_sale,
            alone ? "It is bought for good, for everyone who plays here."
                  : "It is bought for everyone, unless a friend objects.",
            fmt::format("{} for {}", alone ? "Buy" : "Propose", purchase.cost), RequestKind::propose};
}

std::vector<Ware> wares_of(const link::View& view, std::size_t building) {
    std::vector<Ware> wares;
    for (std::size_t id = 0; id < view.catalogue->purchases.size(); ++id) {
        if (view.catalogue->purchases[id].building == building) {
            wares.push_back(ware_of(view, static_cast<PurchaseId>(id)));
        }
    }
    return wares;
}

const world::PurchaseEntry* equipped_in(const link::View& view, std::string_view slot) {
    if (const world::SeatEntry* entry = my_entry(view)) {
        for (const PurchaseId id : entry->loadout) {
            if (view.catalogue->purchases[id].slot == slot) {
                return &view.catalogue->purchases[id];
            }
        }
    }
    return nullptr;
}

bool has_gear_to_take(const link::View& view, std::size_t building) {
    return std::ranges::any_of(view.board.owned, [&](PurchaseId id) {
        const world::PurchaseEntry& purchase = view.catalogue->purchases[id];
        return purchase.building == building && !purchase.slot.empty() &&
               equipped_in(view, purchase.slot) == nullptr;
    });
}

bool has_something_to_buy(const link::View& view, std::size_t building) {
    return std::ranges::count(wares_of(view, building), Standing::for_sale, &Ware::standing) > 0;
}

const world::BuildingEntry* first_building(const link::View& view,
                                           bool (*test)(const link::View&, std::size_t)) {
    const auto& buildings = view.catalogue->buildings;
    for (std::size_t i = 0; i < buildings.size(); ++i) {
        if (!buildings[i].stages.empty() && test(view, i)) {
            return &buildings[i];
        }
    }
    return nullptr;
}

bool is_asked(const link::View& view) {
    const std::optional<world::Proposal>& proposal = view.board.proposal;
    return proposal && view.seat && proposal->by != *view.seat &&
           std::ranges::count(proposal->agreed, *view.seat) == 0;
}

} // namespace skerry::view::guide
