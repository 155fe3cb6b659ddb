#include "server/host/door_log.hpp"

#include "server/host/log.hpp"
#include "server/host/readings.hpp"
#include "shared/net/invite.hpp"
#include "shared/net/socket_buffer.hpp"

#include <utility>

namespace skerry::host {

void DoorLog::turned_away(net::Time now, const net::Address& address, const net::Ending& refusal) {
    if (refusal_limit_.allows(now)) {
        log::info("turned away {}: {}{}{}", address.text(), name_of(refusal.reason),
                  refusal.detail.empty() ? "" : ": ", net::without_invites(refusal.detail));
    } else {
        ++unlogged_;
    }
}

void DoorLog::keep_up(net::Time now, const net::Transport& transport) {
    if (unlogged_ > 0 && refusal_limit_.allows(now)) {
        log::info("turned away {} more", std::exchange(unlogged_, 0));
    }
    if (now - second_began_ < std::chrono::seconds(1)) {
        return;
    }
    const net::Strays strays = transport.strays();
    const double rate = static_cast<double>(strays.count - std::exchange(strays_before_, strays.count)) /
                        seconds_in(now - std::exchange(second_began_, now));
    if (rate >= flood_datagrams && flood_limit_.allows(now)) {
        log::warning("a flood of {:.0f} connects or stray datagrams a second, the latest from {}; players "
                     "can still join, unless it fills the link",
                     rate, strays.latest.text());
    }
    if (const auto complaint = buffer_reported_ ? std::nullopt : net::buffer_complaint(transport.socket())) {
        log::write(log::Level::warning, *complaint);
        buffer_reported_ = true;
    }
}

} // namespace skerry::host
