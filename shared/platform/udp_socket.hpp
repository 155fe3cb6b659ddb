#pragma once

#include "shared/core/bytes.hpp"
#include "shared/core/clock.hpp"
#include "shared/core/errors.hpp"
#include "shared/platform/address.hpp"

#include <system_error>

namespace skerry::platform {

/// A non-blocking UDP socket that knows which of this machine's addresses each datagram came to, so that the
/// reply can leave by the same one. It has large buffers, cannot broadcast, and is not inherited by children.
class UdpSocket {
public:
    struct Received {
        /// This is 0 for a datagram that was empty or did not fit, and for an error about an earlier send.
        std::size_t size = 0;
        Address from;
        Ip to;
    };

    /// Binding to `::` takes both families, or IPv4 alone on a machine without IPv6. Binding to 0.0.0.0 takes
    /// IPv4 alone. With port 0 the system chooses one. The error is only the system's reason.
    static Result<UdpSocket> open(const Address& address);

    UdpSocket(UdpSocket&& other) noexcept
        : handle_(std::exchange(other.handle_, no_handle)), address_(other.address_) {}
    UdpSocket& operator=(UdpSocket&& other) noexcept {
        std::swap(handle_, other.handle_);
        std::swap(address_, other.address_);
        return *this;
    }
    ~UdpSocket();

    /// Returns nothing only if nothing is waiting.
    std::optional<Received> receive(std::span<std::uint8_t> buffer) const;
    /// The system chooses the source address if `from` is a wildcard. The error is `network_unreachable` if
    /// this machine has no route to the address, or this socket is not of its family.
    std::error_code send(const Address& to, ByteView datagram, const Ip& from = {}) const;
    /// Blocks until a datagram is waiting, a signal arrives, or `limit` has passed.
    void wait(Milliseconds limit) const;

    /// Returns the address that was really bound. The socket is an IPv4 one if this address is.
    const Address& address() const { return address_; }
    /// Returns the system's handle, for an event loop to wait on. This object still owns it.
    std::intptr_t handle() const { return handle_; }

private:
    static constexpr std::intptr_t no_handle = -1;

    UdpSocket(std::intptr_t handle, const Address& address) : handle_(handle), address_(address) {}

    std::intptr_t handle_;
    Address address_;
};

} // namespace skerry::platform
