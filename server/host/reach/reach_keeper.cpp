#include "server/host/reach/reach_keeper.hpp"

#include "server/host/access/gateway.hpp"
#include "server/host/config/settings.hpp"
#include "shared/core/background.hpp"
#include "shared/net/route/route_socket.hpp"

namespace skerry::host {
namespace {

bool names_this_machine(const net::Endpoint& endpoint) {
    const std::optional<net::Address> address = net::numeric_address(endpoint);
    return address ? address->is_loopback() : endpoint.host == "localhost";
}

std::vector<net::Ip> only_ipv4(std::vector<net::Ip> ips) {
    std::erase_if(ips, [](const net::Ip& ip) { return !ip.is_v4(); });
    return ips;
}

} // namespace

ReachKeeper::ReachKeeper(const Settings& settings, const net::Address& bound)
    : reach_{
          .bound = bound, .public_address = settings.public_address, .in_container = settings.in_container} {
    if (reach_.offers_interfaces()) {
        reach_.interfaces = platform::interface_ips();
    }
    // A server on loopback is private to its machine, so it sends nothing to a router or a resolver.
    if (settings.relay && (!bound.is_loopback() || names_this_machine(*settings.relay))) {
        reach_.relay = RelayState{*settings.relay};
    }
    if (settings.map_port && !bound.is_loopback() && (bound.is_any() || bound.ip.is_v4())) {
        // The first two answer in milliseconds, whereas a search for UPnP takes at least a second.
        PortMapper::Routers routers;
        routers.push_back(natpmp_router(bound));
        routers.push_back(pcp_router(bound));
        routers.push_back(upnp_router(bound));
        mapper_.emplace(std::move(routers), std::chrono::seconds(settings.map_lease));
        reach_.mapping.state = PortMapping::State::asking;
    }
}

bool ReachKeeper::update(core::Time now, Gateway& gateway) {
    const bool moved = reach_.offers_interfaces() && follow_interfaces(now);
    const bool router_changed = mapper_ && follow_router();
    const bool relay_moved = reach_.relay && find_relay(now, gateway);
    const bool relay_changed = reach_.relay && follow_relay(gateway);
    return moved || router_changed || relay_moved || relay_changed;
}

bool ReachKeeper::follow_interfaces(core::Time now) {
    if (!listing_.valid() && listings_.allows(now)) {
        listing_ = core::do_aside(platform::interface_ips);
    }
    if (!core::has_arrived(listing_)) {
        return false;
    }
    // A machine that is offline for a moment will most likely come back with the addresses that it had.
    const std::vector<net::Ip> found = listing_.get();
    if (found.empty() || found == reach_.interfaces) {
        return false;
    }
    if (mapper_ && only_ipv4(found) != only_ipv4(reach_.interfaces)) {
        mapper_->ask_again();
    }
    reach_.interfaces = found;
    return true;
}

bool ReachKeeper::follow_router() {
    const PortMapping latest = mapper_->mapping();
    const PortMapping before = std::exchange(reach_.mapping, latest);
    if (latest.state == before.state && latest.outside == before.outside) {
        return false;
    }
    if (latest.state == PortMapping::State::mapped) {
        log::info("the router forwards {} to this server, by {}", latest.outside->text(), latest.protocol);
    } else if (before.state == PortMapping::State::mapped && latest.state != PortMapping::State::asking) {
        log::warning("the router no longer forwards {} to this server", before.outside->text());
    }
    return true;
}

bool ReachKeeper::find_relay(core::Time now, Gateway& gateway) {
    RelayState& state = *reach_.relay;
    if (!lookup_.valid() && state.status != relay::Status::ready && lookups_.allows(now)) {
        lookup_ = core::do_aside([name = state.name] { return net::look_up(name); });
    }
    if (!core::has_arrived(lookup_)) {
        return false;
    }
    const std::vector<net::Address> found = lookup_.get();
    // A resolver that fails for a moment is no reason to forget where the relay was.
    if (!found.empty() && found != state.addresses && state.status != relay::Status::ready) {
        state.addresses = found;
        gateway.use_relay(found);
    }
    state.not_found = state.addresses.empty();
    return true;
}

bool ReachKeeper::follow_relay(const Gateway& gateway) {
    const relay::Registration* registration = gateway.transport().routes().registration();
    const relay::Status latest = registration != nullptr ? registration->status() : relay::Status::trying;
    return std::exchange(reach_.relay->status, latest) != latest;
}

} // namespace skerry::host
