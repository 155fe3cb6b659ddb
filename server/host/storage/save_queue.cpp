#include "server/host/storage/save_queue.hpp"

#include "server/sim/campaign.hpp"
#include "server/sim/start.hpp"

#include <ranges>

namespace skerry::host {
namespace {

// Each save rewrites the whole file, so what is no great loss waits for more to come.
constexpr Ticks records_wait = one_second * 2;
constexpr Ticks scores_wait = one_second * 30;

bool adds_to_bank(const world::Event& event) {
    return event.type == world::EventType::banked || event.type == world::EventType::rewarded;
}

bool changes_bank(const world::Event& event) {
    return adds_to_bank(event) || event.type == world::EventType::bought;
}

std::optional<world::PurchaseId> purchase_named(const world::Catalogue& catalogue, const std::string& id) {
    const auto found = std::ranges::find(catalogue.purchases, id, &world::PurchaseEntry::id);
    return found == catalogue.purchases.end()
               ? std::nullopt
               : std::optional(static_cast<world::PurchaseId>(found - catalogue.purchases.begin()));
}

} // namespace

void SaveQueue::record(const Step& step, PlayerRecords& records) {
    const std::size_t waiting = unsaved_.size();
    std::vector<Save::Change> changes;
    for (const world::Event& event : step.events) {
        take(event, step, changes);
    }
    if (const sim::Progress& progress = sim::progress_of(step.world);
        progress != stored_.campaign || difficulty_ != stored_.difficulty) {
        if (progress.chapter != stored_.campaign.chapter || progress.campaign != stored_.campaign.campaign) {
            unsaved_.emplace_back();
        }
        stored_ = {progress, difficulty_};
        changes.emplace_back(stored_);
    }
    since_saved_ = std::min(since_saved_ + one_tick, scores_wait);
    if (!changes.empty() || since_saved_ >= (records.has_urgent_changes() ? records_wait : scores_wait)) {
        records.take_changes(changes);
    }
    if (changes.empty() && unsaved_.size() == waiting) {
        return;
    }
    since_saved_ = {};
    const Storage::Ticket ticket = storage_->save(std::move(changes));
    for (std::size_t i = waiting; i < unsaved_.size(); ++i) {
        unsaved_[i].ticket = ticket;
    }
}

void SaveQueue::take(const world::Event& event, const Step& step, std::vector<Save::Change>& changes) {
    if (event.type == world::EventType::harvested) {
        carried_nodes_[event.source].push_back(event.at);
    } else if (event.type == world::EventType::woke) {
        carried_nodes_.erase(event.target);
    } else if (adds_to_bank(event)) {
        const auto seat = static_cast<Seat>(event.detail);
        Save::Banked haul{step.catalogue.land_id, step.seats.identity(seat), step.seats.name(seat),
                          event.amount};
        if (event.type == world::EventType::banked) {
            haul.nodes = std::exchange(carried_nodes_[event.target], {});
        }
        if (haul.amount > 0) {
            changes.emplace_back(std::move(haul));
        }
        unsaved_.push_back({.event = event});
    } else if (event.type == world::EventType::bought) {
        const std::string& purchase = sim::content_of(step.world)->purchases.at(event.detail).id;
        changes.emplace_back(Save::Paid{purchase, std::string(step.buyer), event.amount});
        unsaved_.push_back({.event = event, .purchase = purchase, .buyer = std::string(step.buyer)});
    } else if (event.type == world::EventType::docked) {
        carried_nodes_.clear();
        changes.emplace_back(Save::Docked{static_cast<std::uint32_t>(event.amount), step.summary});
        unsaved_.push_back({.event = event});
    }
}

void SaveQueue::save_now(PlayerRecords& records) {
    std::vector<Save::Change> changes;
    records.take_changes(changes);
    if (!changes.empty()) {
        storage_->save(std::move(changes));
    }
}

bool SaveQueue::show_only_saved(replica::Docking& docking, std::vector<world::Event>& events,
                                const world::Catalogue& catalogue) {
    buyers_.clear();
    if (unsaved_.empty()) {
        return false;
    }
    std::erase_if(events, changes_bank);
    const std::size_t waiting = unsaved_.size();
    const Storage::Ticket saved = storage_->status().saved;
    for (; !unsaved_.empty() && unsaved_.front().ticket <= saved; unsaved_.pop_front()) {
        Unsaved& done = unsaved_.front();
        if (adds_to_bank(done.event)) {
            events.push_back(done.event);
        } else if (const std::optional<world::PurchaseId> purchase =
                       purchase_named(catalogue, done.purchase)) {
            done.event.detail = *purchase;
            events.push_back(done.event);
            buyers_.push_back(done.buyer);
        }
    }
    docking.bank -= unsaved_amount();
    if (std::ranges::any_of(unsaved_, adds_to_bank, &Unsaved::event)) {
        docking.last_shares.reset();
    }
    return unsaved_.size() < waiting;
}

void SaveQueue::show_only_saved(world::Board& board, const world::Board& shown,
                                const world::Catalogue& catalogue) const {
    if (unsaved_.empty()) {
        return;
    }
    if (std::ranges::any_of(unsaved_,
                            [](const Unsaved& one) { return one.event.type != world::EventType::docked; })) {
        board.campaign = shown.campaign;
        board.chapter = shown.chapter;
        board.prosperity = shown.prosperity;
        board.goal = shown.goal;
    }
    for (world::SeatEntry& entry : board.seats) {
        entry.spendable = std::max<std::int64_t>(entry.spendable - unsaved_amount(), 0);
    }
    // The newest come first, because a haul from before a docking is in the summary and not in a score.
    bool of_this_docking = true;
    for (const auto& one : std::views::reverse(unsaved_)) {
        if (one.event.type == world::EventType::docked) {
            of_this_docking = false;
            board.summary.reset();
        } else if (const std::optional<world::PurchaseId> purchase =
                       purchase_named(catalogue, one.purchase)) {
            std::erase(board.owned, *purchase);
            for (world::SeatEntry& entry : board.seats) {
                std::erase(entry.loadout, *purchase);
            }
        } else if (of_this_docking && adds_to_bank(one.event)) {
            const auto entry =
                std::ranges::find(board.seats, static_cast<Seat>(one.event.detail), &world::SeatEntry::seat);
            if (entry != board.seats.end()) {
                entry->score.banked = std::max(entry->score.banked - one.event.amount, 0);
            }
        }
    }
}

std::int64_t SaveQueue::unsaved_amount() const {
    std::int64_t amount = 0;
    for (const Unsaved& one : unsaved_) {
        if (changes_bank(one.event)) {
            amount += adds_to_bank(one.event) ? one.event.amount : -one.event.amount;
        }
    }
    return amount;
}

} // namespace skerry::host
