#pragma once

#include "shared/net/address.hpp"

#include <enet/enet.h>

#include <bit>

// For this folder's sources alone: no other header includes ENet.

namespace skerry::net {

inline void start_enet() {
    static const bool started = enet_initialize() == 0;
    SKERRY_ASSERT(started);
}

inline ENetAddress to_enet(const Address& address) {
    return {.host = std::bit_cast<enet_uint32>(address.ip), .port = address.port};
}

inline Address from_enet(const ENetAddress& address) {
    return {std::bit_cast<decltype(Address::ip)>(address.host), address.port};
}

/// Sees each datagram before ENet does, for the checks that ENet leaves out.
int ENET_CALLBACK screen_datagram(ENetHost* host, ENetEvent* event);

} // namespace skerry::net
