#pragma once

#include "shared/core/clock.hpp"
#include "shared/net/address.hpp"

#include <memory>
#include <vector>

// There are three protocols in which to ask a home's router to forward a port, and each has a file beside
// this one. Everything here blocks, so only the port mapper's thread calls it.

namespace skerry::host {

/// What came of asking for a port.
struct PortMapping {
    /// The failures are in order of how much they tell the host.
    enum class State : std::uint8_t {
        not_asked,
        asking,
        unanswered,
        refused,
        no_public_address, ///< The router is offline, or is itself behind another NAT.
        mapped,
    };

    State state{};
    /// Where the router forwards from. With `no_public_address`, it is the router's address if that is known.
    std::optional<net::Address> outside;
    std::string_view protocol;
    std::chrono::seconds lease{};

    bool operator==(const PortMapping&) const = default;
};

/// The router, as one protocol sees it.
class Router {
public:
    virtual ~Router() = default;

    /// Asks for the server's port to be forwarded. Asking again renews the lease, on the same outer port.
    virtual PortMapping map(std::chrono::seconds lease) = 0;
    /// Gives back the port that `map` last got, if any.
    virtual void unmap() = 0;
};

/// A router is on the LAN and answers at once. This leaves time to send a lost datagram twice more.
constexpr Milliseconds router_patience{900};

/// `server` is the address that the server is bound to. These send nothing until `map` is called.
std::unique_ptr<Router> natpmp_router(const net::Address& server);
std::unique_ptr<Router> pcp_router(const net::Address& server);
std::unique_ptr<Router> upnp_router(const net::Address& server);

/// The two ends of this machine's default IPv4 route.
struct DefaultRoute {
    net::Ip own;
    net::Ip router;

    bool operator==(const DefaultRoute&) const = default;
};

/// Returns nothing if there is no such route, and so no router to ask. It sends nothing.
std::optional<DefaultRoute> default_route();

/// Whether the internet could lead to this address, unlike one of a LAN or of a carrier's NAT.
inline bool is_public(const net::Ip& ip) {
    // DS-Lite gives every router an address in 192.0.0.0/24, and some VPNs take theirs from 198.18.0.0/15.
    const bool set_aside = (ip >= net::Ip(192, 0, 0, 0) && ip <= net::Ip(192, 0, 0, 255)) ||
                           (ip >= net::Ip(198, 18, 0, 0) && ip <= net::Ip(198, 19, 255, 255));
    return ip.is_unicast() && !ip.is_loopback() && !ip.is_private() && !set_aside;
}

/// The answer of a router whose outer address is not public. Some such routers give no address at all.
inline PortMapping without_public_address(const net::Ip& outer) {
    return {PortMapping::State::no_public_address,
            outer.is_unicast() ? std::optional(net::Address{outer}) : std::nullopt};
}

} // namespace skerry::host
