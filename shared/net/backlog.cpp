#include "shared/net/backlog.hpp"

namespace skerry::net {
namespace {

/// ENet's window of 64 KiB takes 56 full fragments.
constexpr std::size_t max_commands_held = 128;
/// Three of the largest catalogues.
constexpr std::size_t max_waiting_bytes = std::size_t{48} << 20U;

std::size_t commands_for(std::size_t packet_size) {
    return 1 + packet_size / max_unsequenced_message;
}

} // namespace

void Backlog::send(ENetPeer& peer, ByteView packet) {
    if (waiting_.empty() && commands_held_ < max_commands_held) {
        hand_over(peer, packet);
    } else {
        waiting_.emplace_back(packet.begin(), packet.end());
        waiting_bytes_ += packet.size();
    }
}

void Backlog::feed(ENetPeer& peer) {
    for (; !waiting_.empty() && commands_held_ < max_commands_held; waiting_.pop_front()) {
        hand_over(peer, waiting_.front());
        waiting_bytes_ -= waiting_.front().size();
    }
}

bool Backlog::has_overflowed() const {
    return waiting_bytes_ > max_waiting_bytes;
}

void Backlog::hand_over(ENetPeer& peer, ByteView packet) {
    ENetPacket* const copy = enet_packet_create(packet.data(), packet.size(), ENET_PACKET_FLAG_RELIABLE);
    commands_held_ += commands_for(packet.size());
    copy->userData = this;
    copy->freeCallback = [](ENetPacket* done) {
        static_cast<Backlog*>(done->userData)->commands_held_ -= commands_for(done->dataLength);
    };
    send_or_free(peer, Channel::reliable, copy);
}

} // namespace skerry::net
