#include "server/host/reach/reach.hpp"

#include <algorithm>

namespace skerry::host {

std::vector<net::Ip> Reach::offered_ips() const {
    // A container's own addresses are of no use outside it.
    if (in_container || bound.is_loopback()) {
        return {};
    }
    if (!bound.is_any()) {
        return {bound.ip};
    }
    // More addresses would make an invite long to no purpose.
    constexpr std::size_t max_v4 = 3;
    constexpr std::size_t max_v6 = 2;
    std::vector<net::Ip> offered;
    const auto offer = [&](std::size_t most, const auto& wanted) {
        const std::size_t limit = offered.size() + most;
        for (const net::Ip& ip : interfaces) {
            // A machine has several IPv6 addresses in each network, and the first is the one that lasts.
            if (wanted(ip) && offered.size() < limit && (ip.is_v4() || !bound.ip.is_v4()) &&
                std::ranges::count(offered, ip.subscriber(), &net::Ip::subscriber) == 0) {
                offered.push_back(ip);
            }
        }
    };
    offer(max_v4, [](const net::Ip& ip) { return ip.is_v4() && !ip.is_link_local(); });
    offer(max_v6, [](const net::Ip& ip) { return !ip.is_v4() && is_public(ip); });
    // What is left is link-local IPv4 and private IPv6, which matter only if there is nothing else.
    if (offered.empty()) {
        offer(max_v4, [](const net::Ip& /*ip*/) { return true; });
    }
    return offered;
}

std::optional<net::Endpoint> Reach::public_endpoint() const {
    if (!public_address || public_address->port != 0) {
        return public_address;
    }
    const bool mapped = mapping.state == PortMapping::State::mapped;
    return net::Endpoint{public_address->host, mapped ? mapping.outside->port : bound.port};
}

} // namespace skerry::host
