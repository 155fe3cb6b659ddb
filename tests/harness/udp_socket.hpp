#pragma once

#include "shared/net/protocol.hpp"

#include <cstdint>
#include <optional>

namespace skerry::test {

/// A UDP socket on a free loopback port, which can reach nothing but 127.0.0.1.
class UdpSocket {
public:
    struct Received {
        std::uint16_t from_port = 0;
        Bytes bytes;
    };

    /// Binds to 127.0.0.`host`, so that one test can act as several machines.
    explicit UdpSocket(std::uint8_t host);
    UdpSocket() : UdpSocket(1) {}
    ~UdpSocket();
    UdpSocket(const UdpSocket&) = delete;
    UdpSocket& operator=(const UdpSocket&) = delete;

    std::uint16_t port() const { return port_; }
    int descriptor() const { return descriptor_; }

    void send(std::uint16_t to_port, ByteView bytes) const;
    /// Does not block.
    std::optional<Received> receive() const;

private:
    int descriptor_;
    std::uint16_t port_ = 0;
};

} // namespace skerry::test
