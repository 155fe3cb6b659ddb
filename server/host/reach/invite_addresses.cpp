#include "server/host/reach/invite_addresses.hpp"

#include "server/host/reach/reach.hpp"

#include <algorithm>

namespace skerry::host {

InviteAddresses advertise(const Reach& reach, const net::Secret& secret, const net::Fingerprint& server) {
    const net::Address& bound = reach.bound;
    const net::Invite local{{{bound.is_any() ? "127.0.0.1" : bound.ip_text(), bound.port}}, secret, server};

    net::Invite invite{.secret = secret, .server = server};
    const auto add = [&invite](const net::Endpoint& endpoint) {
        if (std::ranges::count(invite.endpoints, endpoint) == 0) {
            invite.endpoints.push_back(endpoint);
        }
    };
    if (const std::optional<net::Endpoint> given = reach.public_endpoint()) {
        add(*given);
    }
    if (reach.mapping.state == PortMapping::State::mapped) {
        add({reach.mapping.outside->ip_text(), reach.mapping.outside->port});
    }
    // LAN addresses follow a public one too, because many routers do not loop their own address back inside.
    for (const net::Ip& ip : reach.offered_ips()) {
        add({ip.text(), bound.port});
    }
    if (invite.endpoints.empty()) {
        invite.endpoints = local.endpoints;
    }
    // A client from before IPv6 skips an alternative that it cannot read, but not the main address.
    const auto readable = std::ranges::find_if(invite.endpoints, [](const net::Endpoint& endpoint) {
        return endpoint.host.find(':') == std::string::npos;
    });
    if (readable != invite.endpoints.end()) {
        std::iter_swap(invite.endpoints.begin(), readable);
    }
    if (reach.relay) {
        invite.relay = reach.relay->name;
    }
    return {invite, describe(reach), local, reach.needs_address()};
}

} // namespace skerry::host
