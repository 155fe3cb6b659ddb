#pragma once

#include "shared/net/enet.hpp"
#include "shared/net/wire.hpp"

#include <list>

namespace skerry::net {

/// The game's reliable packets on their way to one peer. ENet walks all that it holds for a peer whenever it
/// sends or hears an acknowledgement, so it is handed only a little more than its window at a time.
///
/// ENet has no congestion control for them: it sends its whole window at once, and then all that was lost at
/// once again, which a link with a short queue never lets through. So only the first burst gets the whole
/// window, which keeps a fast link fast. After that the window follows what has lately been acknowledged.
///
/// ENet reports back to it, so it must stay where it is until that peer has been reset.
class Backlog {
public:
    void send(ENetPeer& peer, ByteView packet);
    /// Hands ENet as much as it now has room for.
    void feed(ENetPeer& peer);
    /// For each acknowledgement of the reliable channel that comes from the peer.
    void note_acknowledgement(enet_uint32 now);
    /// Whether more waits than a peer that acknowledges anything could be owed.
    bool has_overflowed() const;

private:
    void hand_over(ENetPeer& peer, ByteView packet);
    void set_window(ENetPeer& peer);

    std::list<Bytes> waiting_;
    std::size_t waiting_bytes_ = 0;
    std::size_t commands_held_ = 0; ///< By ENet, and not yet acknowledged.
    bool bursting_ = true;          ///< Nothing has been acknowledged since the peer was last nearly idle.
    std::vector<enet_uint32> acknowledged_at_; ///< The latest, by ENet's clock.
};

} // namespace skerry::net
