#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

namespace skerry::test {

/// A TCP socket of 127.0.0.1, which can reach nothing else. It gives up on a read after a minute.
class TcpSocket {
public:
    /// Takes a free port, on which connections are refused until it listens.
    TcpSocket();
    ~TcpSocket();
    TcpSocket(const TcpSocket&) = delete;
    TcpSocket& operator=(const TcpSocket&) = delete;

    std::uint16_t port() const;
    void listen() const;
    /// Returns null if nobody connects within 20 ms.
    std::unique_ptr<TcpSocket> accept() const;
    void connect(std::uint16_t to_port) const;

    void send(std::string_view bytes) const;
    /// Waits for some bytes. Empty once the other end has closed.
    std::string receive() const;
    std::string receive_to_end() const;

private:
    explicit TcpSocket(int descriptor);

    int descriptor_;
};

} // namespace skerry::test
