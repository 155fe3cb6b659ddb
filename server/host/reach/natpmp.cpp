#include "server/host/reach/router.hpp"

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/udp.hpp>
#include <natpmp.h>

#include <bit>
#include <thread>

// NAT-PMP is RFC 6886. libnatpmp speaks it, and also finds the default gateway.

namespace skerry::host {
namespace {

/// The library's socket to the default gateway.
class NatPmpSocket {
public:
    NatPmpSocket() : status_(initnatpmp(&state_, 0, 0)) {}
    ~NatPmpSocket() {
        if (status_ != NATPMP_ERR_SOCKETERROR) {
            closenatpmp(&state_);
        }
    }
    NatPmpSocket(const NatPmpSocket&) = delete;
    NatPmpSocket& operator=(const NatPmpSocket&) = delete;

    bool is_open() const { return status_ == 0; }
    net::Ip gateway() const { return net::Ip(std::bit_cast<net::Ip::V4>(state_.gateway)); }

    /// The error of these is one of the library's codes.
    Result<natpmpresp_t, int> ask_address() {
        sendpublicaddressrequest(&state_);
        return await(NATPMP_RESPTYPE_PUBLICADDRESS);
    }
    Result<natpmpresp_t, int> ask_port(std::uint16_t inner, std::uint16_t outer, std::chrono::seconds lease) {
        sendnewportmappingrequest(&state_, NATPMP_PROTOCOL_UDP, inner, outer,
                                  static_cast<std::uint32_t>(lease.count()));
        return await(NATPMP_RESPTYPE_UDPPORTMAPPING);
    }

private:
    /// The library repeats the request by itself, but would go on for two minutes.
    Result<natpmpresp_t, int> await(std::uint16_t type) {
        natpmpresp_t response{};
        int status = NATPMP_TRYAGAIN;
        for (const core::Time limit = Clock::now() + router_patience;
             status == NATPMP_TRYAGAIN && Clock::now() < limit;) {
            std::this_thread::sleep_for(Milliseconds(5));
            status = readnatpmpresponseorretry(&state_, &response);
            if (status == 0 && response.type != type) {
                // This is a second answer to the request before, and ours is still to come.
                state_.has_pending_request = 1;
                status = NATPMP_TRYAGAIN;
            }
        }
        if (status != 0) {
            return status;
        }
        return response;
    }

    natpmp_t state_{};
    int status_;
};

PortMapping natpmp_failure(int code) {
    switch (code) {
    case NATPMP_ERR_NOTAUTHORIZED:
    case NATPMP_ERR_OUTOFRESOURCES:
    case NATPMP_ERR_NETWORKFAILURE: return {PortMapping::State::refused};
    default: return {PortMapping::State::unanswered};
    }
}

class NatPmpRouter final : public Router {
public:
    explicit NatPmpRouter(const net::Address& server) : server_(server) {}

    PortMapping map(std::chrono::seconds lease) override {
        // The router forwards to whichever address asked, and the library cannot be told which to ask from.
        const std::optional<DefaultRoute> route = default_route();
        NatPmpSocket socket;
        if (!route || !socket.is_open() || (!server_.is_any() && server_.ip != route->own)) {
            return {PortMapping::State::unanswered};
        }
        const auto address = socket.ask_address();
        if (!address) {
            return address.error() == NATPMP_ERR_NETWORKFAILURE ? without_public_address({})
                                                                : natpmp_failure(address.error());
        }
        const net::Ip outer(std::bit_cast<net::Ip::V4>(address->pnu.publicaddress.addr));
        if (!is_public(outer)) {
            return without_public_address(outer);
        }
        const auto port = socket.ask_port(server_.port, outer_port_.value_or(server_.port), lease);
        if (!port) {
            return natpmp_failure(port.error());
        }
        const auto& granted = port->pnu.newportmapping;
        if (granted.lifetime == 0 || granted.mappedpublicport == 0) {
            return {PortMapping::State::refused};
        }
        outer_port_ = granted.mappedpublicport;
        return {PortMapping::State::mapped, net::Address{outer, *outer_port_}, "NAT-PMP",
                std::chrono::seconds(granted.lifetime)};
    }

    void unmap() override {
        if (NatPmpSocket socket; outer_port_ && socket.is_open()) {
            static_cast<void>(socket.ask_port(server_.port, 0, {}));
        }
    }

private:
    net::Address server_;
    std::optional<std::uint16_t> outer_port_;
};

} // namespace

std::unique_ptr<Router> natpmp_router(const net::Address& server) {
    return std::make_unique<NatPmpRouter>(server);
}

std::optional<DefaultRoute> default_route() {
    using boost::asio::ip::udp;
    const NatPmpSocket finder;
    if (!finder.is_open()) {
        return std::nullopt;
    }
    try {
        // Connecting a UDP socket sends nothing, but makes the system choose the source address.
        boost::asio::io_context io;
        udp::socket socket(io);
        socket.connect({boost::asio::ip::address_v4(finder.gateway().v4()), NATPMP_PORT});
        return DefaultRoute{net::Ip(socket.local_endpoint().address().to_v4().to_bytes()), finder.gateway()};
    } catch (const boost::system::system_error&) {
        return std::nullopt;
    }
}

} // namespace skerry::host
