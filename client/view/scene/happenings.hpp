#pragma once

#include "client/link/view.hpp"

#include <vector>

namespace skerry::view {

/// This frame's events as the player should feel them: their own strike and dodge come from the prediction,
/// at once, and not a round trip later from the server.
inline std::vector<world::Event> happenings(const link::View& view) {
    using world::EventType;
    std::vector<world::Event> events = view.events;
    if (const link::Player* me = view.me(); me != nullptr) {
        std::erase_if(events, [me](const world::Event& event) {
            return event.source == me->actor_id &&
                   (event.type == EventType::strike || event.type == EventType::dodge);
        });
        if (view.began.strike) {
            events.push_back({.type = EventType::strike, .source = me->actor_id, .at = me->motion.at});
        }
        if (view.began.dodge) {
            events.push_back({.type = EventType::dodge, .source = me->actor_id, .at = me->motion.at});
        }
    }
    return events;
}

} // namespace skerry::view
