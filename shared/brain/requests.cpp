#include "shared/brain/requests.hpp"

#include "shared/core/random.hpp"

#include <algorithm>
#include <map>
#include <tuple>
#include <utility>

namespace skerry::brain {
namespace {

using world::PurchaseId;
using world::Request;
using world::RequestKind;

/// A proposal may be lost only because another was made at the same moment, so it is worth a second try.
constexpr std::ptrdiff_t tries_at_proposing = 2;

template <typename Items, typename Item>
bool is_among(const Items& items, Item item) {
    return std::ranges::find(items, item) != items.end();
}

/// The boss comes first. A party goes for the richest of the rest, and a lone player for the safest.
std::optional<std::uint8_t> best_offer(const WorldView& view) {
    const auto appeal = [&](const world::Offer& offer) {
        // A boss that is on offer at the end of its own docking has just won, so the party raids elsewhere
        // first.
        const bool is_new = offer.land_id != view.catalogue->land_id;
        return std::tuple{is_new, offer.advances, view.players.size() == 1 ? -offer.risk : 0, offer.reward};
    };
    const std::vector<world::Offer>& offers = view.board.offers;
    if (offers.empty()) {
        return std::nullopt;
    }
    return static_cast<std::uint8_t>(std::ranges::max_element(offers, {}, appeal) - offers.begin());
}

std::optional<Request> change_of_gear(const WorldView& view, const world::SeatEntry& entry,
                                      const Skill& skill) {
    const std::uint64_t taste = taste_of(skill, entry.seat, view.docking.cycle);
    for (const PurchaseId wanted : choose_loadout(view.catalogue->purchases, view.board.owned, taste)) {
        if (!is_among(entry.loadout, wanted)) {
            return Request{.kind = RequestKind::equip, .index = wanted};
        }
    }
    return std::nullopt;
}

} // namespace

std::optional<PurchaseId> next_purchase(std::span<const world::PurchaseEntry> purchases,
                                        std::span<const PurchaseId> owned, std::int32_t chapter,
                                        std::span<const PurchaseId> passed_over) {
    const auto is_owned = [&](PurchaseId id) { return is_among(owned, id); };
    std::optional<PurchaseId> cheapest;
    for (std::size_t i = 0; i < purchases.size(); ++i) {
        const auto id = static_cast<PurchaseId>(i);
        if (purchases[i].chapter <= chapter && (!cheapest || purchases[i].cost < purchases[*cheapest].cost) &&
            !is_owned(id) && !is_among(passed_over, id) &&
            std::ranges::all_of(purchases[i].needs, is_owned)) {
            cheapest = id;
        }
    }
    return cheapest;
}

std::uint64_t taste_of(const Skill& skill, Seat seat, std::uint32_t cycle) {
    return core::mix(core::mix(skill.seed, index_of(seat)), cycle);
}

std::vector<PurchaseId> choose_loadout(std::span<const world::PurchaseEntry> purchases,
                                       std::span<const PurchaseId> owned, std::uint64_t taste) {
    std::map<std::string_view, std::vector<PurchaseId>> by_slot;
    for (const PurchaseId id : owned) {
        if (!purchases[id].slot.empty()) {
            by_slot[purchases[id].slot].push_back(id);
        }
    }
    std::vector<PurchaseId> loadout;
    for (auto& [slot, ids] : by_slot) {
        std::ranges::sort(ids, std::greater{},
                          [&](PurchaseId id) { return std::pair(purchases[id].cost, id); });
        loadout.push_back(ids[core::mix(taste, slot) % std::min<std::size_t>(ids.size(), 2)]);
    }
    return loadout;
}

std::optional<Request> Requests::proposal(const WorldView& view, const world::SeatEntry& entry) {
    const world::Board& board = view.board;
    if (std::exchange(epoch_, board.epoch) != board.epoch) {
        proposed_.clear();
        refused_.clear();
    }
    const std::vector<world::PurchaseEntry>& purchases = view.catalogue->purchases;
    const std::optional<PurchaseId> wanted = next_purchase(purchases, board.owned, board.chapter, refused_);
    if (!wanted || board.proposal || purchases[*wanted].cost > entry.spendable) {
        return std::nullopt;
    }
    proposed_.push_back(*wanted);
    if (std::ranges::count(proposed_, *wanted) == tries_at_proposing) {
        refused_.push_back(*wanted);
    }
    return Request{.kind = RequestKind::propose, .index = *wanted};
}

std::optional<Request> Requests::next(const WorldView& view, const ShownPlayer& me, const Skill& skill) {
    const world::Board& board = view.board;
    const world::SeatEntry* entry = board.entry(me.seat);
    if (entry == nullptr) {
        return std::nullopt;
    }
    // Agreeing decides nothing for anyone else. It only spares them the wait for a bot's answer.
    if (board.proposal && board.proposal->by != me.seat && !is_among(board.proposal->agreed, me.seat)) {
        return Request{.kind = RequestKind::agree, .index = board.proposal->purchase};
    }
    if (const auto offer = skill.decides ? best_offer(view) : std::nullopt; offer && offer != entry->vote) {
        return Request{.kind = RequestKind::vote, .index = *offer};
    }
    if (view.map->under(me.motion.at) != world::Tile::home) {
        return std::nullopt;
    }
    const std::optional<Request> purchase = skill.decides ? proposal(view, *entry) : std::nullopt;
    return purchase ? purchase : change_of_gear(view, *entry, skill);
}

} // namespace skerry::brain
