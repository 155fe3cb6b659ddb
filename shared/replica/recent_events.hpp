#pragma once

#include "shared/replica/page.hpp"

#include <span>

namespace skerry::replica {

/// The events that ride in one client's pages: those of the newest tick, and of the two before it.
class RecentEvents {
public:
    /// Adds a tick's events, as many as `max_events_per_tick`, preferring those of the player in `seat`.
    void add(const State& state, std::span<const world::Event> events, Seat seat);
    std::span<const NumberedEvent> all() const { return events_; }

private:
    std::uint32_t epoch_ = 0;
    std::vector<NumberedEvent> events_;
};

} // namespace skerry::replica
