#include "server/host/session/seats.hpp"

#include <algorithm>
#include <utility>

namespace skerry::host {

std::optional<Seats::Taken> Seats::take(const net::PublicKey& identity, const std::string& name, Ticks now) {
    const std::optional<Seat> own = seat_of(identity);
    const auto place = own ? owners_.begin() + static_cast<std::ptrdiff_t>(*own)
                           : std::ranges::find_if(owners_, [](const auto& one) { return !one; });
    if (place == owners_.end()) {
        return std::nullopt;
    }
    const bool was_held = own && (*place)->held;
    *place = Owner{identity, name, now};
    return Taken{static_cast<Seat>(place - owners_.begin()), own.has_value(), was_held};
}

bool Seats::hear(Seat seat, Ticks now) {
    std::optional<Owner>& speaker = owners_[index_of(seat)];
    SKERRY_ASSERT(speaker.has_value());
    speaker->last_heard = now;
    return std::exchange(speaker->held, false);
}

void Seats::give_up(Seat seat) {
    owners_[index_of(seat)].reset();
}

Seats::Timeouts Seats::check_timeouts(Ticks now) {
    Timeouts timeouts;
    for (std::size_t i = 0; i < owners_.size(); ++i) {
        std::optional<Owner>& one = owners_[i];
        const Ticks silence = one ? now - one->last_heard : Ticks{};
        if (silence >= silence_limit + seat_hold) {
            one.reset();
            timeouts.freed.push_back(static_cast<Seat>(i));
        } else if (silence >= silence_limit && !std::exchange(one->held, true)) {
            timeouts.held.push_back(static_cast<Seat>(i));
        }
    }
    return timeouts;
}

bool Seats::all_free() const {
    return std::ranges::none_of(owners_, [](const auto& one) { return one.has_value(); });
}

std::optional<Seat> Seats::seat_of(const net::PublicKey& identity) const {
    const auto place =
        std::ranges::find_if(owners_, [&](const auto& one) { return one && one->identity == identity; });
    return place == owners_.end() ? std::nullopt : std::optional(static_cast<Seat>(place - owners_.begin()));
}

std::vector<std::string> Seats::names() const {
    std::vector<std::string> by_seat(owners_.size());
    for_each_taken([&](Seat seat) { by_seat[index_of(seat)] = name(seat); });
    return by_seat;
}

replica::Roster Seats::roster() const {
    replica::Roster roster;
    for (std::size_t i = 0; i < owners_.size(); ++i) {
        if (owners_[i]) {
            roster.members.push_back({static_cast<Seat>(i), owners_[i]->name, !owners_[i]->held});
        }
    }
    return roster;
}

const Seats::Owner& Seats::owner(Seat seat) const {
    SKERRY_ASSERT(owners_[index_of(seat)].has_value());
    return *owners_[index_of(seat)];
}

} // namespace skerry::host
