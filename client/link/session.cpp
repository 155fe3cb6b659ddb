#include "client/link/session.hpp"

#include <cmath>
#include <utility>

namespace skerry::link {

std::vector<net::Message> Session::update(Time now, world::Input controls,
                                          std::span<const net::Message> arrived, View& view) {
    // Inputs are made at the server's pace, or they would pile up at an overloaded server.
    const double ticks = ticks_in(now - std::exchange(last_update_, now).value_or(now)) * view.net_stats.pace;

    // The controls are a response to the current view, so they are recorded before the view advances.
    std::optional<replica::Inputs> due;
    if (view.status == Status::playing) {
        controls.view_tick = view.whole_tick();
        due = inputs_.hold(controls, ticks);
    }

    view.events.clear();
    view.arrivals.clear();
    view.began = {};
    for (const net::Message& message : arrived) {
        viewer_.receive(message.bytes, view);
    }
    viewer_.advance(now, view);

    if (const std::optional<ConfirmedPlayer> own = viewer_.confirmed();
        own && view.status == Status::playing) {
        if (const std::optional<world::Input> applied = inputs_.confirm(own->applied_input)) {
            view.net_stats.view_lag = own->tick - applied->view_tick;
        }
        predictor_.predict(view, own->player, inputs_, controls, ticks);
    }
    // The server paces its pages by our receipts, so receipts are sent even before there are any inputs.
    unreported_ticks_ += ticks;
    if (!due && view.status != Status::playing && viewer_.receipt() && unreported_ticks_ >= 1) {
        due.emplace();
    }
    if (!due) {
        return {};
    }
    unreported_ticks_ = std::fmod(unreported_ticks_, 1);
    due->receipt = viewer_.receipt();
    due->acknowledgements = viewer_.take_acknowledgements();
    return {{net::Channel::unsequenced, encode(*due)}};
}

} // namespace skerry::link
