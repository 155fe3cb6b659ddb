#pragma once

#include "shared/net/enet/enet.hpp"
#include "shared/net/route/route.hpp"

#include <compare>

// SYN cookies that work with an unmodified ENet client. The client acknowledges the answer to its connect by
// repeating that answer's sequence number and sent time. The server makes those 32 bits a keyed hash of the
// client's route, so it need store nothing until they come back.

namespace skerry::net {

/// Identifies the connection that a datagram belongs to.
struct ConnectionId {
    Route route;
    /// The value that the client was told to put in its headers. The low 8 bits are the client's own peer
    /// number. The rest come from the id of its connect, which tells one connection from the next.
    std::uint16_t ticket = 0;

    std::uint16_t remote_peer() const { return ticket & 0xFFU; }
    std::uint8_t session() const {
        return static_cast<std::uint8_t>(ticket >> ENET_PROTOCOL_HEADER_SESSION_SHIFT);
    }

    auto operator<=>(const ConnectionId&) const = default;
};

class SynCookies {
public:
    /// Returns the reply to a datagram from an unknown sender, or no bytes unless it starts a connection. The
    /// reply is never larger than the datagram, so it cannot amplify an attack from a forged address.
    Bytes answer(const ConnectionId& connection, const EnetDatagram& datagram, Time now) const;
    /// Whether the command is the acknowledgement that returns this connection's cookie.
    bool is_returned_by(const EnetCommand& command, const ConnectionId& connection, Time now) const;

private:
    std::uint32_t cookie_for(const ConnectionId& connection, Time now) const;
    Bytes with_cookie(const ConnectionId& connection, ENetProtocol command, std::uint8_t kind,
                      Time now) const;

    RouteCookies cookies_;
};

} // namespace skerry::net
