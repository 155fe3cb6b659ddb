#include "shared/platform/enet_hook.hpp"

#include "shared/core/errors.hpp"

#include <enet/enet.h>

#include <cstring>

// On Windows ENet is a static library. This file defines all that the rest of ENet needs from its win32.c, so
// the linker never takes that file, and ENet has no socket of its own. enet_time_get is in shared/net.

namespace skerry::platform {
namespace {

thread_local EnetSocket* hooked_socket = nullptr;

} // namespace

EnetHook::EnetHook(EnetSocket& socket) : outer_(std::exchange(hooked_socket, &socket)) {}

EnetHook::~EnetHook() {
    hooked_socket = outer_;
}

} // namespace skerry::platform

extern "C" {

int enet_socket_send(ENetSocket /*socket*/, const ENetAddress* address, const ENetBuffer* buffers,
                     std::size_t count) {
    using namespace skerry::platform;
    std::array<std::uint8_t, EnetHook::largest_datagram> datagram;
    std::size_t size = 0;
    for (const ENetBuffer& piece : std::span(buffers, count)) {
        SKERRY_ASSERT(piece.dataLength <= datagram.size() - size);
        std::memcpy(datagram.data() + size, piece.data, piece.dataLength);
        size += piece.dataLength;
    }
    SKERRY_ASSERT(hooked_socket != nullptr);
    hooked_socket->send(address->host, skerry::ByteView(datagram.data(), size));
    return static_cast<int>(size);
}

int enet_socket_receive(ENetSocket /*socket*/, ENetAddress* address, ENetBuffer* buffers,
                        std::size_t /*count*/) {
    using namespace skerry::platform;
    SKERRY_ASSERT(hooked_socket != nullptr);
    const EnetSocket::Received received =
        hooked_socket->receive({static_cast<std::uint8_t*>(buffers->data), buffers->dataLength});
    *address = {.host = received.peer, .port = 0};
    return static_cast<int>(received.size);
}

// ENet makes a socket for each host, which Skerry discards at once. Any value will do that is not "no
// socket".
ENetSocket enet_socket_create(ENetSocketType /*type*/) {
    return 0;
}
void enet_socket_destroy(ENetSocket /*socket*/) {}
int enet_socket_set_option(ENetSocket /*socket*/, ENetSocketOption /*option*/, int /*value*/) {
    return 0;
}

// Skerry never asks ENet to bind or to wait, so these three only report failure.
int enet_socket_bind(ENetSocket /*socket*/, const ENetAddress* /*address*/) {
    return -1;
}
int enet_socket_get_address(ENetSocket /*socket*/, ENetAddress* /*address*/) {
    return -1;
}
int enet_socket_wait(ENetSocket /*socket*/, enet_uint32* /*condition*/, enet_uint32 /*timeout*/) {
    return -1;
}

// Skerry starts Winsock, keeps the clock and seeds each host by itself.
int enet_initialize() {
    return 0;
}
void enet_time_set(enet_uint32 /*time*/) {}
enet_uint32 enet_host_random_seed() {
    return 0;
}

} // extern "C"
