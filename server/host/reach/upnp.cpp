#include "server/host/reach/router.hpp"

#include <miniupnpc/miniupnpc.h>
#include <miniupnpc/upnpcommands.h>

// UPnP's Internet Gateway Device, through miniupnpc.

namespace skerry::host {
namespace {

/// The library's own failures are negative, and these are two of the router's.
constexpr int upnp_port_taken = 718;
constexpr int upnp_only_permanent_leases = 725;

/// The part of a router that takes requests for ports.
struct UpnpService {
    std::string url;
    std::string type;
    std::string own_address; ///< This machine's, on the way to the router.
};

std::optional<UpnpService> discover_upnp(const net::Address& server) {
    constexpr int wait_ms = 1000;
    constexpr unsigned char hops = 2;
    const std::string bound = server.is_any() ? "" : server.ip_text();
    // The empty path keeps the library from asking minissdpd, which may know of another interface's router.
    const std::unique_ptr<UPNPDev, decltype(&freeUPNPDevlist)> devices(
        upnpDiscover(wait_ms, bound.empty() ? nullptr : bound.c_str(), "", UPNP_LOCAL_PORT_ANY, 0, hops,
                     nullptr),
        freeUPNPDevlist);
    UPNPUrls urls{};
    IGDdatas description{};
    constexpr int address_size = 64;
    std::array<char, address_size + 1> own{};
#if MINIUPNPC_API_VERSION >= 18
    const int found =
        UPNP_GetValidIGD(devices.get(), &urls, &description, own.data(), address_size, nullptr, 0);
#else
    const int found = UPNP_GetValidIGD(devices.get(), &urls, &description, own.data(), address_size);
#endif
    // The library also reports a device that is no router, such as a television.
    std::optional<UpnpService> service;
    if (found > 0 && urls.controlURL != nullptr && description.first.servicetype[0] != '\0') {
        service = {urls.controlURL, description.first.servicetype, bound.empty() ? own.data() : bound};
    }
    FreeUPNPUrls(&urls);
    return service;
}

class UpnpRouter final : public Router {
public:
    explicit UpnpRouter(const net::Address& server) : server_(server) {}

    PortMapping map(std::chrono::seconds lease) override {
        const std::optional<DefaultRoute> route = default_route();
        if (!route) {
            return {PortMapping::State::unanswered};
        }
        if (*route != route_) {
            start_afresh(*route);
        }
        // A router that has restarted may take requests at another URL.
        if (!worked_) {
            if (std::optional<UpnpService> found = discover_upnp(server_)) {
                service_ = std::move(found);
            }
        }
        const PortMapping answer = service_ ? ask(lease) : PortMapping{PortMapping::State::unanswered};
        worked_ = answer.state == PortMapping::State::mapped;
        return answer;
    }

    void unmap() override {
        if (outer_port_) {
            UPNP_DeletePortMapping(service_->url.c_str(), service_->type.c_str(),
                                   std::to_string(*outer_port_).c_str(), "UDP", nullptr);
        }
    }

private:
    /// Another machine in the home may be hosting on the same port, so this many are tried.
    static constexpr int ports_to_try = 8;

    /// Unlike the other protocols, UPnP names the address to forward to, and a router may not check it.
    void start_afresh(const DefaultRoute& route) {
        if (route.router == route_.router) {
            unmap();
        }
        route_ = route;
        service_.reset();
        outer_port_.reset();
        worked_ = false;
    }

    PortMapping ask(std::chrono::seconds lease) {
        std::array<char, 16> address{};
        const int told =
            UPNP_GetExternalIPAddress(service_->url.c_str(), service_->type.c_str(), address.data());
        if (told == UPNPCOMMAND_HTTP_ERROR) {
            return {PortMapping::State::unanswered};
        }
        if (told > 0) {
            return {PortMapping::State::refused};
        }
        const net::Ip outer = net::Ip::parse(address.data()).value_or(net::Ip());
        if (!is_public(outer)) {
            return without_public_address(outer);
        }
        std::uint16_t port = outer_port_.value_or(server_.port);
        int status = add(port, lease);
        for (int tried = 1; status == upnp_port_taken && tried < ports_to_try && port < UINT16_MAX; ++tried) {
            status = add(++port, lease);
        }
        if (status != UPNPCOMMAND_SUCCESS) {
            return {status == UPNPCOMMAND_HTTP_ERROR ? PortMapping::State::unanswered
                                                     : PortMapping::State::refused};
        }
        outer_port_ = port;
        return {PortMapping::State::mapped, net::Address{outer, port}, "UPnP", lease};
    }

    int add(std::uint16_t outer_port, std::chrono::seconds lease) const {
        const auto request = [&](const std::string& seconds) {
            return UPNP_AddPortMapping(service_->url.c_str(), service_->type.c_str(),
                                       std::to_string(outer_port).c_str(),
                                       std::to_string(server_.port).c_str(), service_->own_address.c_str(),
                                       "Skerry", "UDP", nullptr, seconds.c_str());
        };
        const int status = request(std::to_string(lease.count()));
        return status == upnp_only_permanent_leases ? request("0") : status;
    }

    net::Address server_;
    DefaultRoute route_;
    std::optional<UpnpService> service_;
    std::optional<std::uint16_t> outer_port_;
    bool worked_ = false;
};

} // namespace

std::unique_ptr<Router> upnp_router(const net::Address& server) {
    return std::make_unique<UpnpRouter>(server);
}

} // namespace skerry::host
