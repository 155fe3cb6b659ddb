#include "server/host/ledger.hpp"

#include "server/host/log.hpp"

namespace skerry::host {

void Ledger::enter(std::span<const world::Event> events, const std::string& land, const Seats& seats) {
    for (const world::Event& event : events) {
        if (event.type == world::EventType::harvested) {
            waiting_.emplace_back(Save::Harvested{land, event.at});
        } else if (event.type == world::EventType::banked) {
            waiting_.emplace_back(
                Save::Banked{land, seats.name(static_cast<Seat>(event.detail)), event.amount});
        } else if (event.type == world::EventType::docked) {
            waiting_.emplace_back(Save::Docked{static_cast<std::uint32_t>(event.amount)});
        }
    }
    if (retry_in_ && *retry_in_ > one_tick) {
        *retry_in_ -= one_tick;
    } else {
        settle();
    }
}

void Ledger::settle() {
    if (settled()) {
        return;
    }
    if (const auto written = save_.write(waiting_); !written) {
        if (!retry_in_) {
            log::warning("{}; trying again each second", written.error().message);
        }
        retry_in_ = one_second;
        return;
    }
    if (retry_in_) {
        log::info("the save is written again");
    }
    retry_in_.reset();
    waiting_.clear();
}

} // namespace skerry::host
