#pragma once

#include "shared/net/enet/enet.hpp"
#include "shared/net/protocol.hpp"

#include <list>

namespace skerry::net {

/// Queues the game's reliable packets for one peer. ENet walks everything that it holds for a peer on each
/// send and acknowledgement, so it is handed only a little more than its window at a time.
///
/// The queue also does congestion control, which ENet lacks: ENet sends its whole window at once and resends
/// all losses at once, and a link with a short queue never lets that through. So only the first burst gets
/// the whole window, which keeps a fast link fast. After that the window follows recent acknowledgements.
///
/// ENet calls back into the queue when it frees a packet, so the queue must not move until the peer is reset.
class SendQueue {
public:
    void send(ENetPeer& peer, ByteView packet);
    /// Hands ENet as many waiting packets as it has room for.
    void feed(ENetPeer& peer);
    /// Call this for each acknowledgement that the peer sends on the reliable channel.
    void note_acknowledgement(enet_uint32 now);
    /// Whether so much is waiting that the peer must have stopped acknowledging.
    bool has_overflowed() const;

private:
    void hand_over(ENetPeer& peer, ByteView packet);
    void set_window(ENetPeer& peer);

    std::list<Bytes> waiting_;
    std::size_t waiting_bytes_ = 0;
    std::size_t commands_held_ = 0; ///< Commands that ENet holds and the peer has not acknowledged.
    bool bursting_ = true;          ///< Nothing has been acknowledged since the peer was last nearly idle.
    std::vector<enet_uint32> acknowledged_at_; ///< Recent acknowledgements, by ENet's clock.
};

} // namespace skerry::net
