#pragma once

#include "shared/net/ending.hpp"
#include "shared/net/transport.hpp"

namespace skerry::host {

/// All that the game can do to a connection. It keeps sockets and keys out of the game.
class Outbox {
public:
    virtual ~Outbox() = default;

    virtual void send(net::PeerId peer, net::Channel channel, net::ByteView message) = 0;
    /// Tells the peer why, and closes its connection. Nothing more is heard from it.
    virtual void refuse(net::PeerId peer, const net::Ending& refusal) = 0;
};

} // namespace skerry::host
