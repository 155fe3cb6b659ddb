#include "client/link/view.hpp"

#include <algorithm>

namespace skerry::link {

std::string View::player_name(Seat whose) const {
    const auto member = std::ranges::find(roster, whose, &replica::Member::seat);
    return member != roster.end() ? member->name : "Seat " + std::to_string(index_of(whose) + 1);
}

std::vector<world::Event> frame_events(const View& view) {
    using world::EventType;
    std::vector<world::Event> events = view.events;
    if (const Player* me = view.me(); me != nullptr) {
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

} // namespace skerry::link
