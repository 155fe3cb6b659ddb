#pragma once

#include "shared/net/invite.hpp"

#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace skerry::host {

/// How players are told to find the server.
struct Advert {
    net::Invite invite;
    std::string_view reach;     ///< Who can use that invite, in words.
    net::Invite local;          ///< For a client on the server's own machine.
    bool needs_address = false; ///< The server cannot know where friends would call.

    /// Puts the fingerprint of the server's key into both invites.
    void name_server(const net::PublicKey& key) { invite.server = local.server = net::Fingerprint::of(key); }
};

/// The IPv4 addresses of this machine's interfaces that a LAN may reach. It sends nothing.
std::vector<net::Address> lan_addresses();

Advert advertise(const net::Secret& secret, const net::Address& bound,
                 const std::optional<net::Endpoint>& public_address, std::span<const net::Address> lan);

/// A container's own addresses are of no use outside it, so none is offered.
Advert advertise_from_container(const net::Secret& secret, const net::Address& bound,
                                const std::optional<net::Endpoint>& public_address);

} // namespace skerry::host
