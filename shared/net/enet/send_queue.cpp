#include "shared/net/enet/send_queue.hpp"

#include <algorithm>

namespace skerry::net {
namespace {

/// ENet's window of 64 KiB takes 56 full fragments.
constexpr std::size_t max_commands_held = 128;
/// This is enough for three of the largest catalogues.
constexpr std::size_t max_waiting_bytes = std::size_t{48} << 20U;
/// Even the shortest queue on a link holds this many datagrams.
constexpr std::size_t least_window = 2;
/// This many milliseconds are added to the timeout, because a peer may be serviced only once a tick.
constexpr enet_uint32 service_slack = 40;
constexpr std::size_t full_window = ENET_PROTOCOL_MAXIMUM_WINDOW_SIZE / max_datagram;

std::size_t commands_for(std::size_t packet_size) {
    return 1 + packet_size / max_unsequenced_message;
}

} // namespace

void SendQueue::send(ENetPeer& peer, ByteView packet) {
    if (waiting_.empty() && commands_held_ < max_commands_held) {
        hand_over(peer, packet);
    } else {
        waiting_.emplace_back(packet.begin(), packet.end());
        waiting_bytes_ += packet.size();
    }
}

void SendQueue::feed(ENetPeer& peer) {
    for (; !waiting_.empty() && commands_held_ < max_commands_held; waiting_.pop_front()) {
        hand_over(peer, waiting_.front());
        waiting_bytes_ -= waiting_.front().size();
    }
    set_window(peer);
}

void SendQueue::note_acknowledgement(enet_uint32 now) {
    if (acknowledged_at_.size() == full_window) {
        acknowledged_at_.erase(acknowledged_at_.begin());
    }
    acknowledged_at_.push_back(now);
    bursting_ = false;
}

void SendQueue::set_window(ENetPeer& peer) {
    const enet_uint32 now = peer.host->serviceTime;
    // This is ENet's resend timeout, so it spans the acknowledgements of one window of commands.
    const enet_uint32 timeout = peer.roundTripTime + 4 * peer.roundTripTimeVariance + service_slack;
    const std::size_t recent_acks =
        std::ranges::count_if(acknowledged_at_, [&](enet_uint32 then) { return now - then <= timeout; });
    // The extra half lets the window grow, and makes up for random loss.
    const std::size_t window = bursting_ || commands_held_ <= least_window
                                   ? full_window
                                   : std::clamp(recent_acks * 3 / 2, least_window, full_window);
    peer.windowSize = static_cast<enet_uint32>(window * max_datagram);
}

bool SendQueue::has_overflowed() const {
    return waiting_bytes_ > max_waiting_bytes;
}

void SendQueue::hand_over(ENetPeer& peer, ByteView packet) {
    ENetPacket* const copy = enet_packet_create(packet.data(), packet.size(), ENET_PACKET_FLAG_RELIABLE);
    bursting_ = bursting_ || commands_held_ <= least_window;
    commands_held_ += commands_for(packet.size());
    copy->userData = this;
    copy->freeCallback = [](ENetPacket* done) {
        static_cast<SendQueue*>(done->userData)->commands_held_ -= commands_for(done->dataLength);
    };
    send_or_free(peer, Channel::reliable, copy);
}

} // namespace skerry::net
