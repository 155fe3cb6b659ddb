#pragma once

#include "tests/harness/udp_socket.hpp"

#include <atomic>
#include <chrono>
#include <string>
#include <thread>

namespace skerry::test {

/// A link of limited bandwidth between one client and a server on loopback. The server's datagrams are
/// queued, and dropped if they would wait longer than `longest_wait`.
class SlowRelay {
public:
    SlowRelay(const std::string& server_invite, double bytes_a_second,
              std::chrono::milliseconds longest_wait);
    ~SlowRelay();
    SlowRelay(const SlowRelay&) = delete;
    SlowRelay& operator=(const SlowRelay&) = delete;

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
