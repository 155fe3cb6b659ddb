#include "server/relay_server/serve.hpp"

#include "server/relay_server/relay.hpp"
#include "shared/core/program.hpp"
#include "shared/platform/process.hpp"
#include "shared/platform/udp_socket.hpp"

#include <fmt/core.h>

#include <tuple>

namespace skerry::relay_server {
namespace {

constexpr std::chrono::seconds expiry_interval{1};
constexpr std::chrono::minutes report_interval{1};

/// A line is dropped if nobody takes it, because forwarding must not wait for the log's reader.
void print_line(int stream, const std::string& line) {
    platform::write_until(stream, line + "\n", Clock::now() + Milliseconds{10});
}

/// The line names no address or key, so the log keeps nothing about anyone.
std::string summary_of(const Totals& totals) {
    return fmt::format("hosts={} sessions={} bytes_forwarded={} over_rate={} full={} not_allowed={}",
                       totals.hosts, totals.sessions, totals.bytes_forwarded, totals.over_rate, totals.full,
                       totals.not_allowed);
}

void run_until_interrupted(const platform::UdpSocket& socket, Relay& relay) {
    std::array<std::uint8_t, relay::max_datagram> buffer{};
    core::RateLimit expiries(expiry_interval, 1);
    core::RateLimit reports(report_interval, 1);
    Totals reported;
    while (!platform::was_interrupted()) {
        const std::optional<platform::UdpSocket::Received> received = socket.receive(buffer);
        const core::Time now = Clock::now();
        if (received && received->from.ip.is_unicast()) {
            relay.receive({received->from, received->to}, ByteView(buffer).first(received->size), now);
        }
        if (expiries.allows(now)) {
            relay.expire(now);
            if (relay.totals() != reported && reports.allows(now)) {
                reported = relay.totals();
                print_line(platform::standard_output, summary_of(reported));
            }
        }
        if (!received) {
            socket.wait(Milliseconds{250});
        }
    }
}

} // namespace

int serve(const net::Address& address, const Limits& limits) {
    platform::fill_closed_standard_streams();
    platform::survive_closed_pipes();
    platform::catch_interrupts();
    const Result<platform::UdpSocket> socket = platform::UdpSocket::open(address);
    if (!socket) {
        print_line(platform::standard_error,
                   fmt::format("skerry-relay: cannot listen on {}: {}. Choose another --port or --bind",
                               address.text(), socket.error().message));
        return core::exit_status::failed;
    }
    // A datagram that cannot be sent is as good as lost, and the ends already cope with loss.
    Relay relay(limits, [&](const Peer& to, ByteView datagram) {
        std::ignore = socket->send(to.address, datagram, to.local);
    });
    print_line(platform::standard_output, "listening on " + socket->address().text());
    print_line(platform::standard_output,
               limits.allowed.empty() ? "any host may register; --allow serves only those that you name"
                                      : fmt::format("hosts allowed: {}", limits.allowed.size()));
    run_until_interrupted(*socket, relay);
    print_line(platform::standard_output, "stopped: " + summary_of(relay.totals()));
    return core::exit_status::fine;
}

} // namespace skerry::relay_server
