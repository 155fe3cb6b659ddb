#pragma once

#include "shared/net/enet.hpp"
#include "shared/net/wire.hpp"

#include <list>

namespace skerry::net {

/// The game's reliable packets on their way to one peer. ENet walks all that it holds for a peer whenever it
/// sends or hears an acknowledgement, so it is handed only a little more than its window at a time.
///
/// ENet reports back to it, so it must stay where it is until that peer has been reset.
class Backlog {
public:
    void send(ENetPeer& peer, ByteView packet);
    /// Hands ENet as much as it now has room for.
    void feed(ENetPeer& peer);
    /// Whether more waits than a peer that acknowledges anything could be owed.
    bool has_overflowed() const;

private:
    void hand_over(ENetPeer& peer, ByteView packet);

    std::list<Bytes> waiting_;
    std::size_t waiting_bytes_ = 0;
    std::size_t commands_held_ = 0; ///< By ENet, and not yet acknowledged.
};

} // namespace skerry::net
