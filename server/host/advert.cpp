#include "server/host/advert.hpp"

#include "shared/core/names.hpp"

#include <ifaddrs.h>
#include <net/if.h>
#include <netinet/in.h>

#include <algorithm>
#include <bit>

namespace skerry::host {
namespace {

/// More would make an invite long to no purpose.
constexpr std::size_t max_lan_endpoints = 3;

bool is_usable(const ifaddrs& interface) {
    return interface.ifa_addr != nullptr && interface.ifa_addr->sa_family == AF_INET &&
           (interface.ifa_flags & (IFF_UP | IFF_RUNNING | IFF_LOOPBACK)) == (IFF_UP | IFF_RUNNING);
}

/// Such a bridge leads to this machine's containers and guests, where no friend is.
bool is_virtual_bridge(std::string_view name) {
    return std::ranges::any_of(core::names("docker", "br-", "veth", "virbr", "podman", "cni", "lxc", "lxd"),
                               [&](std::string_view prefix) { return name.starts_with(prefix); });
}

} // namespace

std::vector<net::Address> lan_addresses() {
    std::vector<net::Address> addresses;
    ifaddrs* interfaces = nullptr;
    if (getifaddrs(&interfaces) != 0) {
        return addresses;
    }
    for (const ifaddrs* interface = interfaces; interface != nullptr; interface = interface->ifa_next) {
        if (is_usable(*interface) && !is_virtual_bridge(interface->ifa_name)) {
            const auto address = std::bit_cast<sockaddr_in>(*interface->ifa_addr);
            addresses.push_back({std::bit_cast<decltype(net::Address::ip)>(address.sin_addr)});
        }
    }
    freeifaddrs(interfaces);
    // A link-local address is one that no router gave out.
    const auto is_link_local = [](const net::Address& address) {
        return address.ip[0] == 169 && address.ip[1] == 254;
    };
    if (!std::ranges::all_of(addresses, is_link_local)) {
        std::erase_if(addresses, is_link_local);
    }
    return addresses;
}

Advert advertise(const net::Secret& secret, const net::Address& bound,
                 const std::optional<net::Endpoint>& public_address, std::span<const net::Address> lan) {
    const net::Invite local{{{bound.is_any() ? "127.0.0.1" : bound.ip_text(), bound.port}}, secret};
    if (!bound.is_any()) {
        lan = std::span(&bound, bound.is_loopback() ? 0 : 1);
    }

    net::Invite invite{.secret = secret};
    if (public_address) {
        invite.endpoints.push_back(
            {public_address->host, public_address->port == 0 ? bound.port : public_address->port});
    }
    // They follow a public address too: many routers do not loop their own address back inside.
    for (const net::Address& address : lan.first(std::min(lan.size(), max_lan_endpoints))) {
        if (const net::Endpoint endpoint{address.ip_text(), bound.port};
            std::ranges::count(invite.endpoints, endpoint) == 0) {
            invite.endpoints.push_back(endpoint);
        }
    }

    if (public_address) {
        return {invite, "the internet, if its UDP port leads to this server", local};
    }
    if (invite.endpoints.empty()) {
        return {local, "this machine only", local};
    }
    return {invite, "the LAN only; for friends elsewhere, forward the UDP port and give --public-address",
            local};
}

Advert advertise_from_container(const net::Secret& secret, const net::Address& bound,
                                const std::optional<net::Endpoint>& public_address) {
    Advert advert = advertise(secret, bound, public_address, {});
    advert.invite.endpoints.resize(1);
    if (!public_address) {
        advert.needs_address = true;
        advert.reach = "this container only; the invite needs a public address. Set SKERRY_PUBLIC_ADDRESS or "
                       "--public-address to the HOST[:PORT] at which friends reach the container's machine";
    }
    return advert;
}

} // namespace skerry::host
