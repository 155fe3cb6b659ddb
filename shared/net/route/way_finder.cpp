#include "shared/net/route/way_finder.hpp"

#include "shared/core/background.hpp"
#include "shared/net/route/route_socket.hpp"

#include <algorithm>

namespace skerry::net {
namespace {

WayKind kind_of_way_to(const Ip& ip) {
    if (ip.is_loopback()) {
        return WayKind::loopback;
    }
    if (!ip.is_v4()) {
        return WayKind::ipv6;
    }
    return ip.is_private() ? WayKind::lan : WayKind::internet;
}

} // namespace

WayFinder::WayFinder(const Invite& invite, const Secret& newest, RouteSocket& socket)
    : invite_(invite), newest_(newest), socket_(&socket) {
    for (const Endpoint& endpoint : invite.endpoints) {
        begin_lookup(endpoint, false);
    }
    if (invite.relay && invite.server) {
        begin_lookup(*invite.relay, true);
    }
}

void WayFinder::update() {
    for (Lookup& lookup : lookups_) {
        if (core::has_arrived(lookup.result)) {
            take(lookup, lookup.result.get());
        }
    }
    for (const auto& [call, host] : socket_->calls()) {
        if (host) {
            add({WayKind::punched, *host, {*host}});
        }
        if (call.status() == relay::Status::ready) {
            add({WayKind::relayed, call.relay_address(), Route::through(call.session())});
        }
    }
}

void WayFinder::set_newest_secret(const Secret& newest) {
    newest_ = newest;
    for (RouteSocket::RelayCall& each : socket_->calls()) {
        each.call.set_secrets(secrets());
    }
}

void WayFinder::ask_for_introductions(Time now) {
    for (RouteSocket::RelayCall& each : socket_->calls()) {
        each.call.refresh(now);
    }
}

bool WayFinder::is_looking_up() const {
    return std::ranges::any_of(lookups_, [](const Lookup& lookup) { return lookup.result.valid(); });
}

std::optional<relay::Status> WayFinder::relay_status() const {
    using relay::Status;
    // One of a relay's addresses is often out of reach, so whatever it says at the other matters more.
    const auto rank = [](Status status) {
        return std::tuple(status == Status::ready, status != Status::no_answer, status != Status::trying);
    };
    std::optional<Status> best;
    for (const RouteSocket::RelayCall& each : socket_->calls()) {
        if (!best || rank(each.call.status()) > rank(*best)) {
            best = each.call.status();
        }
    }
    return best;
}

void WayFinder::begin_lookup(const Endpoint& endpoint, bool is_relay) {
    lookups_.push_back({endpoint, is_relay});
    if (const std::optional<Address> address = numeric_address(endpoint)) {
        take(lookups_.back(), {*address});
        return;
    }
    lookups_.back().result = core::do_aside([endpoint] { return look_up(endpoint); });
}

void WayFinder::take(Lookup& lookup, const std::vector<Address>& addresses) {
    for (const Address& address : addresses) {
        if (!address.ip.is_unicast()) {
            continue;
        }
        lookup.found = true;
        if (lookup.is_relay) {
            socket_->call(address, *invite_.server, secrets());
        } else {
            add({kind_of_way_to(address.ip), address, {address}});
        }
    }
}

void WayFinder::add(const Way& way) {
    if (ways_.size() < max_ways && std::ranges::count(ways_, way.route, &Way::route) == 0) {
        ways_.push_back(way);
    }
}

std::vector<Secret> WayFinder::secrets() const {
    return newest_ == invite_.secret ? std::vector{newest_} : std::vector{newest_, invite_.secret};
}

} // namespace skerry::net
