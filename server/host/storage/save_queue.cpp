#include "server/host/storage/save_queue.hpp"

namespace skerry::host {

void SaveQueue::record(std::span<const world::Event> events, const std::string& land, const Seats& seats) {
    for (const world::Event& event : events) {
        if (event.type == world::EventType::harvested) {
            carried_nodes_[event.source].push_back(event.at);
        } else if (event.type == world::EventType::woke) {
            carried_nodes_.erase(event.target);
        } else if (event.type == world::EventType::banked) {
            const auto seat = static_cast<Seat>(event.detail);
            const Save::Banked haul{land, seats.identity(seat), seats.name(seat), event.amount,
                                    std::exchange(carried_nodes_[event.target], {})};
            unsaved_.push_back({storage_->save({haul}), event});
        } else if (event.type == world::EventType::docked) {
            carried_nodes_.clear();
            storage_->save({Save::Docked{static_cast<std::uint32_t>(event.amount)}});
        }
    }
}

void SaveQueue::show_only_saved(replica::Docking& docking, std::vector<world::Event>& events) {
    if (unsaved_.empty()) {
        return;
    }
    std::erase_if(events, [](const world::Event& event) { return event.type == world::EventType::banked; });
    const Storage::Ticket saved = storage_->status().saved;
    for (; !unsaved_.empty() && unsaved_.front().ticket <= saved; unsaved_.pop_front()) {
        events.push_back(unsaved_.front().banked);
    }
    for (const Unsaved& haul : unsaved_) {
        docking.bank -= haul.banked.amount;
        docking.last_shares.reset();
    }
}

} // namespace skerry::host
