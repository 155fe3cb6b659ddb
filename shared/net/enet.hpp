#pragma once

#include "shared/net/address.hpp"
#include "shared/net/wire.hpp"

#include <enet/enet.h>

#include <bit>

// For this folder's sources alone: no other header includes ENet.

namespace skerry::net {

/// Call it before using ENet. Any thread may, any number of times.
void start_enet();

/// Call it before each use of ENet's clock, which is the wall clock unless it is made otherwise.
void steady_enet_clock();

inline ENetAddress to_enet(const Address& address) {
    return {.host = std::bit_cast<enet_uint32>(address.ip), .port = address.port};
}

inline Address from_enet(const ENetAddress& address) {
    return {std::bit_cast<decltype(Address::ip)>(address.host), address.port};
}

inline void send_or_free(ENetPeer& peer, Channel channel, ENetPacket* packet) {
    // ENet owns the packet only after success.
    if (enet_peer_send(&peer, static_cast<enet_uint8>(channel), packet) != 0) {
        enet_packet_destroy(packet);
    }
}

/// Makes a free peer connected, as ENet's own handshake would have. That handshake cannot be used, because it
/// takes a peer for a sender that has not yet proved its address.
void adopt_peer(ENetPeer& peer, const ENetAddress& address, std::uint16_t remote_peer, std::uint8_t session);

} // namespace skerry::net
