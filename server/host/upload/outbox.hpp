#pragma once

#include "shared/net/connection_end.hpp"
#include "shared/net/transport.hpp"

namespace skerry::host {

/// The interface through which the game reaches connections. It keeps sockets and keys out of the game.
class Outbox {
public:
    virtual ~Outbox() = default;

    virtual void send(net::PeerId peer, net::Channel channel, ByteView message) = 0;
    /// Tells the peer why, and closes its connection. Nothing more is heard from it.
    virtual void refuse(net::PeerId peer, const net::ConnectionEnd& refusal) = 0;

    /// Returns all that the peer has really been sent, with headers and resends, if the outbox knows.
    virtual std::optional<std::uint64_t> bytes_sent_to(net::PeerId /*peer*/) const { return std::nullopt; }
    /// Lets only this many more bytes reach the peer before the next call, whatever the transport resends.
    virtual void allow(net::PeerId /*peer*/, std::uint64_t /*bytes*/) {}
};

} // namespace skerry::host
