#pragma once

#include "tests/harness/udp_socket.hpp"

#include <atomic>
#include <chrono>
#include <string>
#include <thread>

namespace skerry::test {

/// A slow link between one client and a server on loopback. What the server sends waits in a queue, which
/// holds that long a wait and drops the rest.
class NarrowRelay {
public:
    NarrowRelay(const std::string& server_invite, double bytes_a_second,
                std::chrono::milliseconds longest_wait);
    ~NarrowRelay();
    NarrowRelay(const NarrowRelay&) = delete;
    NarrowRelay& operator=(const NarrowRelay&) = delete;

    /// The server's invite, leading through the relay.
    const std::string& invite() const { return invite_; }
    /// The bytes that the server has sent, with their headers, whether or not they got through.
    std::size_t offered() const { return offered_; }

private:
    void run(std::uint16_t server_port, double bytes_a_second, std::chrono::milliseconds longest_wait);

    UdpSocket front_;
    UdpSocket back_;
    std::string invite_;
    std::atomic<bool> stopping_ = false;
    std::atomic<std::size_t> offered_ = 0;
    std::thread thread_;
};

} // namespace skerry::test
