#pragma once

#include "shared/net/enet_datagram.hpp"

#include <compare>

// SYN cookies, for a client that runs stock ENet. It acknowledges the answer to its connect by repeating that
// answer's sequence number and sent time. Those 32 bits are a keyed hash of its address, so the listener need
// remember nothing until they come back.

namespace skerry::net {

/// One connection, as each of its datagrams names it.
struct Origin {
    std::uint32_t host = 0;
    std::uint16_t port = 0;
    /// What the client was told to put in its headers. The low 8 bits are its own number for the connection,
    /// and the rest come from its connect's id, so that one connection is told from the next.
    std::uint16_t ticket = 0;

    std::uint16_t remote_peer() const { return ticket & 0xFFU; }
    std::uint8_t session() const {
        return static_cast<std::uint8_t>(ticket >> ENET_PROTOCOL_HEADER_SESSION_SHIFT);
    }

    auto operator<=>(const Origin&) const = default;
};

class Cookies {
public:
    /// A cookie lasts for one of these at least, and two at most.
    static constexpr std::chrono::seconds period{8};

    Cookies();

    /// Answers a datagram that belongs to no connection, if it is the beginning of one. The answer is never
    /// the larger, so a forged sender gains nothing by it.
    void answer(ENetHost& host, const Origin& origin, const EnetDatagram& datagram, Time now) const;
    /// Whether the command is the acknowledgement that brings this origin's cookie back.
    bool is_returned_by(const EnetCommand& command, const Origin& origin, Time now) const;

private:
    std::uint32_t cookie_for(const Origin& origin, Time now) const;
    void send(ENetHost& host, const Origin& origin, ENetProtocol command, std::uint8_t kind, Time now) const;

    std::array<std::uint8_t, 16> key_{};
};

} // namespace skerry::net
