#pragma once

#include "server/host/reach/router.hpp"
#include "shared/relay/protocol.hpp"

namespace skerry::host {

/// What is known of the relay that the host has named.
struct RelayState {
    net::Endpoint name;
    std::vector<net::Address> addresses;
    bool not_found = false; ///< The name has been looked up in vain.
    relay::Status status = relay::Status::trying;
};

/// All that the server knows of the ways that lead to it. Its invite and its `reach:` line follow from this.
struct Reach {
    net::Address bound;
    std::vector<net::Ip> interfaces;
    std::optional<net::Endpoint> public_address; ///< Its port is 0 unless one was given.
    bool in_container = false;
    PortMapping mapping;
    std::optional<RelayState> relay;

    bool offers_interfaces() const { return bound.is_any() && !in_container; }
    /// Lists those of the machine's own addresses that are worth a place in the invite, IPv4 first.
    std::vector<net::Ip> offered_ips() const;
    /// Returns the public address, with the port that leads to the server if none was given.
    std::optional<net::Endpoint> public_endpoint() const;
    /// A container cannot see the address at which friends reach it, so it needs to be told, or a relay.
    bool needs_address() const { return in_container && !public_address && !relay; }
};

/// Says in one sentence who can use the invite, and what the host can do about it. It promises only what a
/// router or a relay has confirmed, and calls the rest unchecked.
std::string describe(const Reach& reach);

} // namespace skerry::host
