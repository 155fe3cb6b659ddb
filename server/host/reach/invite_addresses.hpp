#pragma once

#include "shared/net/invite.hpp"

namespace skerry::host {

struct Reach;

/// The invites that tell players where to find the server.
struct InviteAddresses {
    net::Invite invite;
    std::string reach;          ///< It says in words who can use `invite`.
    net::Invite local;          ///< This invite is for a client on the server's own machine.
    bool needs_address = false; ///< Whether the server cannot know the address that friends would use.
};

/// Makes an invite that carries every way in: the public address, the mapped port, the LAN, IPv6 and the
/// relay.
InviteAddresses advertise(const Reach& reach, const net::Secret& secret, const net::Fingerprint& server);

} // namespace skerry::host
