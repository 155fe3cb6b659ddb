#include "shared/replica/recent_events.hpp"

#include "shared/replica/snapshot_sender.hpp"

#include <algorithm>

namespace skerry::replica {
namespace {

/// On how many ticks running an event is sent: at 5% loss, one in 8,000 is missed.
constexpr Ticks event_repeats{3};

} // namespace

void RecentEvents::add(const State& state, std::span<const world::Event> events, Seat seat) {
    // An event's indexes mean nothing in another epoch's catalogue.
    std::erase_if(events_, [&](const NumberedEvent& old) {
        return epoch_ != state.epoch || old.tick <= state.tick - event_repeats || old.tick >= state.tick;
    });
    epoch_ = state.epoch;

    const auto player = std::ranges::find(state.players, seat, &Player::seat);
    const auto is_own = [&](const world::Event& event) {
        return player != state.players.end() &&
               (event.source == player->actor_id || event.target == player->actor_id);
    };
    const auto own = static_cast<std::size_t>(std::ranges::count_if(events, is_own));
    std::size_t room_for_others = max_events_per_tick - std::min(own, max_events_per_tick);
    std::uint16_t number = 0;
    for (const world::Event& event : events) {
        if (number < max_events_per_tick && (is_own(event) || room_for_others > 0)) {
            room_for_others -= is_own(event) ? 0 : 1;
            events_.push_back({state.tick, number++, event});
        }
    }
}

} // namespace skerry::replica
