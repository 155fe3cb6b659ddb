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

bool comes_later(const link::View& view, const world::PurchaseEntry& purchase) {
    return view.board.campaign == 0 && purchase.chapter > view.board.chapter;
}

/// Returns either what the building has now or what it will have later, the soonest to be had first.
std::vector<PurchaseId> stock_of(const link::View& view, std::size_t building, bool later) {
    const auto& purchases = view.catalogue->purchases;
    std::vector<PurchaseId> stock;
    for (std::size_t i = 0; i < purchases.size(); ++i) {
        const auto id = static_cast<PurchaseId>(i);
        if (purchases[i].building == building &&
            later == (comes_later(view, purchases[i]) && !is_owned(view, id))) {
            stock.push_back(id);
        }
    }
    std::ranges::sort(
        stock, {}, [&](PurchaseId id) { return std::tuple(purchases[id].chapter, purchases[id].cost, id); });
    return stock;
}

/// Returns an empty string if nothing but its price stands in the way.
std::string lock_of(const link::View& view, const world::PurchaseEntry& purchase) {
    if (comes_later(view, purchase)) {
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
    for (const PurchaseId id : stock_of(view, building, false)) {
        wares.push_back(ware_of(view, id));
    }
    return wares;
}

std::string teaser_of(const link::View& view, std::size_t building) {
    const std::vector<PurchaseId> later = stock_of(view, building, true);
    if (later.empty()) {
        return "";
    }
    const world::PurchaseEntry& next = view.catalogue->purchases[later.front()];
    return fmt::format("Chapter {} brings {}{}.", next.chapter + 1, next.name,
                       later.size() > 1 ? fmt::format(", with {} more to come", later.size() - 1) : "");
}

const world::PurchaseEntry* cheapest_ware(const link::View& view) {
    const world::PurchaseEntry* cheapest = nullptr;
    for (std::size_t id = 0; id < view.catalogue->purchases.size(); ++id) {
        const world::PurchaseEntry& purchase = view.catalogue->purchases[id];
        if ((cheapest == nullptr || purchase.cost < cheapest->cost) &&
            !is_owned(view, static_cast<PurchaseId>(id)) && lock_of(view, purchase).empty()) {
            cheapest = &purchase;
        }
    }
    return cheapest;
}

std::optional<std::size_t> best_buy(const link::View& view) {
    const world::PurchaseEntry* cheapest = cheapest_ware(view);
    if (cheapest == nullptr || !shortfall_of(view, cheapest->cost).empty()) {
        return std::nullopt;
    }
    return cheapest->building;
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

void GearNews::update(const link::View& view) {
    if (!seen_ && my_entry(view) != nullptr) {
        // Whoever comes back with a slot filled has already chosen among what the party had for it.
        std::vector<PurchaseId> chosen_among = view.board.owned;
        std::erase_if(chosen_among, [&](PurchaseId id) {
            return equipped_in(view, view.catalogue->purchases[id].slot) == nullptr;
        });
        seen_ = std::move(chosen_among);
    }
}

std::optional<PurchaseId> GearNews::unseen(const link::View& view) const {
    if (!seen_ || my_entry(view) == nullptr) {
        return std::nullopt;
    }
    for (const PurchaseId id : view.board.owned) {
        const world::PurchaseEntry& purchase = view.catalogue->purchases[id];
        if (!purchase.slot.empty() && !is_equipped(view, id) && std::ranges::count(*seen_, id) == 0 &&
            !view.catalogue->buildings[purchase.building].stages.empty()) {
            return id;
        }
    }
    return std::nullopt;
}

bool is_asked(const link::View& view) {
    const std::optional<world::Proposal>& proposal = view.board.proposal;
    return proposal && view.seat && proposal->by != *view.seat &&
           std::ranges::count(proposal->agreed, *view.seat) == 0;
}

} // namespace skerry::view::guide
