#pragma once

#include "shared/core/bytes.hpp"

// ENet has no callback for sending, so each system has its own way of getting between ENet and its socket.
// docs/contributors/enet.md says what each way relies on.

namespace skerry::platform {

/// Stands in for the socket of an ENet host whose own socket is ENET_SOCKET_NULL. ENet's addresses are then
/// only handles, and `peer` is their `host` field.
class EnetSocket {
public:
    struct Received {
        std::uint32_t peer = 0;
        std::size_t size = 0; ///< This is 0 if there is nothing more for ENet to read.
    };

    EnetSocket() = default;
    EnetSocket(const EnetSocket&) = delete;
    EnetSocket& operator=(const EnetSocket&) = delete;
    virtual ~EnetSocket() = default;

    virtual void send(std::uint32_t peer, ByteView datagram) = 0;
    virtual Received receive(std::span<std::uint8_t> buffer) = 0;
};

/// While this object lives, ENet sends and receives on this thread through `socket`. Hooks may nest.
class EnetHook {
public:
    /// ENet sends no datagram that is larger than this, whatever its MTU is set to.
    static constexpr std::size_t largest_datagram = 4096;

    explicit EnetHook(EnetSocket& socket);
    ~EnetHook();
    EnetHook(const EnetHook&) = delete;
    EnetHook& operator=(const EnetHook&) = delete;

private:
    EnetSocket* outer_;
};

} // namespace skerry::platform
