#include "server/host/reach/router.hpp"
#include "shared/net/invite.hpp"
#include "shared/platform/udp_socket.hpp"

#include <boost/endian/arithmetic.hpp>

#include <bit>

// PCP is RFC 6887, which neither library speaks. This is its MAP request over IPv4, with no options.

namespace skerry::host {
namespace {

constexpr std::uint16_t pcp_port = 5351;
constexpr std::uint8_t pcp_version = 2;
constexpr std::uint8_t pcp_map = 1;
constexpr std::uint8_t pcp_response_bit = 0x80;
constexpr std::uint8_t pcp_udp = 17;

enum class PcpResult : std::uint8_t { success = 0, unsupported_version = 1, network_failure = 7 };

/// A request and its response have the same layout, from sections 7 and 11.1 of the RFC.
struct PcpMap {
    std::uint8_t version = pcp_version;
    std::uint8_t opcode = pcp_map;
    std::uint8_t reserved = 0;
    PcpResult result{};
    boost::endian::big_uint32_t lifetime = 0;
    net::Ip::V6 client{}; ///< A response has the router's uptime here.
    std::array<std::uint8_t, 12> nonce{};
    std::uint8_t protocol = pcp_udp;
    std::array<std::uint8_t, 3> padding{};
    boost::endian::big_uint16_t inner_port = 0;
    boost::endian::big_uint16_t outer_port = 0;
    net::Ip::V6 outer_ip = net::Ip(0, 0, 0, 0).bytes();
};
using PcpBytes = std::array<std::uint8_t, 60>;

bool answers(const PcpMap& response, const PcpMap& request) {
    return response.version == pcp_version && response.opcode == (pcp_map | pcp_response_bit) &&
           response.nonce == request.nonce && response.inner_port == request.inner_port;
}

std::optional<PcpMap> ask_by_pcp(const DefaultRoute& route, const PcpMap& request) {
    const auto socket = platform::UdpSocket::open({route.own});
    const net::Address router{route.router, pcp_port};
    constexpr int attempts = 3;
    for (int attempt = 0; socket && attempt < attempts; ++attempt) {
        if (socket->send(router, std::bit_cast<PcpBytes>(request))) {
            break;
        }
        for (const core::Time limit = Clock::now() + router_patience / attempts; Clock::now() < limit;) {
            socket->wait(std::chrono::ceil<Milliseconds>(std::max(limit - Clock::now(), Clock::duration())));
            std::array<std::uint8_t, 1100> datagram{};
            const auto received = socket->receive(datagram);
            if (!received || received->from != router || received->size < sizeof(PcpBytes)) {
                continue;
            }
            PcpBytes fixed_part{};
            std::copy_n(datagram.begin(), fixed_part.size(), fixed_part.begin());
            if (const auto response = std::bit_cast<PcpMap>(fixed_part); answers(response, request)) {
                return response;
            }
        }
    }
    return std::nullopt;
}

class PcpRouter final : public Router {
public:
    explicit PcpRouter(const net::Address& server) : server_(server) {
        // Only someone who knows the nonce can change the mapping, or forge the router's answer.
        std::copy_n(net::Secret::random().bytes.begin(), request_.nonce.size(), request_.nonce.begin());
        request_.inner_port = server.port;
        request_.outer_port = server.port;
    }

    PortMapping map(std::chrono::seconds lease) override {
        const std::optional<PcpMap> response = ask(lease);
        if (!response || response->result == PcpResult::unsupported_version) {
            return {PortMapping::State::unanswered};
        }
        if (response->result == PcpResult::network_failure) {
            return without_public_address({});
        }
        if (response->result != PcpResult::success || response->lifetime == 0 || response->outer_port == 0) {
            return {PortMapping::State::refused};
        }
        const net::Ip outer(response->outer_ip);
        if (!is_public(outer)) {
            // PCP tells the outer address only by mapping a port, which turns out to be of no use.
            unmap();
            return without_public_address(outer);
        }
        request_.outer_port = response->outer_port;
        return {PortMapping::State::mapped, net::Address{outer, response->outer_port}, "PCP",
                std::chrono::seconds(response->lifetime.value())};
    }

    void unmap() override { ask({}); }

private:
    std::optional<PcpMap> ask(std::chrono::seconds lease) const {
        std::optional<DefaultRoute> route = default_route();
        if (!route) {
            return std::nullopt;
        }
        route->own = server_.is_any() ? route->own : server_.ip;
        PcpMap request = request_;
        request.client = route->own.bytes();
        request.lifetime = static_cast<std::uint32_t>(lease.count());
        if (lease.count() == 0) {
            request.outer_port = 0;
        }
        return ask_by_pcp(*route, request);
    }

    net::Address server_;
    PcpMap request_;
};

} // namespace

std::unique_ptr<Router> pcp_router(const net::Address& server) {
    return std::make_unique<PcpRouter>(server);
}

} // namespace skerry::host
