#include "tests/e2e/slow_relay.hpp"

#include "shared/net/invite.hpp"

#include <poll.h>

#include <algorithm>
#include <array>
#include <deque>

namespace skerry::test {

SlowRelay::SlowRelay(const std::string& server_invite, double bytes_a_second,
                     std::chrono::milliseconds longest_wait) {
    net::Invite invite = *net::parse_invite(server_invite);
    const std::uint16_t server_port = invite.endpoints.front().port;
    invite.endpoints = {{"127.0.0.1", front_.port()}};
    invite_ = invite.text();
    thread_ = std::thread(&SlowRelay::run, this, server_port, bytes_a_second, longest_wait);
}

SlowRelay::~SlowRelay() {
    stopping_ = true;
    thread_.join();
}

void SlowRelay::run(std::uint16_t server_port, double bytes_a_second,
                    std::chrono::milliseconds longest_wait) {
    using namespace std::chrono_literals;
    constexpr std::size_t udp_ip_and_ethernet = 42;
    constexpr auto delay = 40ms;
    std::deque<std::pair<core::Time, Bytes>> queue;
    core::Time free_at;
    std::uint16_t client_port = 0;
    while (!stopping_) {
        std::array<pollfd, 2> sockets{{{front_.descriptor(), POLLIN, 0}, {back_.descriptor(), POLLIN, 0}}};
        poll(sockets.data(), sockets.size(), 2);
        const core::Time now = Clock::now();
        while (const auto up = front_.receive()) {
            client_port = up->from_port;
            back_.send(server_port, up->bytes);
        }
        while (auto down = back_.receive()) {
            offered_ += down->bytes.size() + udp_ip_and_ethernet;
            if (free_at < now + longest_wait) {
                const std::chrono::duration<double> sending{
                    static_cast<double>(down->bytes.size() + udp_ip_and_ethernet) / bytes_a_second};
                free_at = std::max(free_at, now) + std::chrono::round<Clock::duration>(sending);
                queue.emplace_back(free_at + delay, std::move(down->bytes));
            }
        }
        for (; !queue.empty() && queue.front().first <= now; queue.pop_front()) {
            front_.send(client_port, queue.front().second);
        }
    }
}

} // namespace skerry::test
