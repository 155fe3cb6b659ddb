#pragma once

#include "client/link/view.hpp"
#include "client/view/draw/geometry.hpp"

namespace skerry::view {

struct Ping {
    static constexpr float seconds = 6;

    Seat by{};
    Point at;
    float age = 0;
};

/// Ages the pings by `seconds`, and adds the view's new ones. A player has one at a time.
inline void follow_pings(std::vector<Ping>& pings, const link::View& view, float seconds) {
    for (Ping& ping : pings) {
        ping.age += seconds;
    }
    std::erase_if(pings, [](const Ping& ping) { return ping.age >= Ping::seconds; });
    for (const world::Event& event : view.events) {
        if (const link::Player* player =
                event.type == world::EventType::pinged ? view.player(event.source) : nullptr) {
            std::erase_if(pings, [player](const Ping& ping) { return ping.by == player->seat; });
            pings.push_back({player->seat, in_u(event.at)});
        }
    }
}

} // namespace skerry::view
