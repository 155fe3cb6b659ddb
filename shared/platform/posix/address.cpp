#include "shared/platform/address.hpp"

#include "shared/core/ids.hpp"
#include "shared/platform/files.hpp"
#include "shared/platform/socket_address.hpp"

#include <arpa/inet.h>
#include <ifaddrs.h>
#include <linux/rtnetlink.h>
#include <net/if.h>
#include <netdb.h>

#include <algorithm>
#include <bit>
#include <cstring>
#include <map>

namespace skerry::platform {
namespace {

bool may_lead_outside(const ifaddrs& interface) {
    // These bridges lead only to this machine's own containers and virtual machines.
    constexpr auto bridges = core::names("docker", "br-", "veth", "virbr", "podman", "cni", "lxc", "lxd");
    const std::string_view name = interface.ifa_name;
    return interface.ifa_addr != nullptr &&
           (interface.ifa_addr->sa_family == AF_INET || interface.ifa_addr->sa_family == AF_INET6) &&
           (interface.ifa_flags & (IFF_UP | IFF_RUNNING | IFF_LOOPBACK)) == (IFF_UP | IFF_RUNNING) &&
           std::ranges::none_of(bridges, [&](std::string_view prefix) { return name.starts_with(prefix); });
}

/// Notes the flags in one of the kernel's descriptions of an IPv6 address.
void note_flags(ByteView description, std::map<Ip, unsigned>& flags_of) {
    ifaddrmsg about{};
    std::memcpy(&about, description.data(), sizeof(about));
    rtattr attribute{};
    for (std::size_t at = sizeof(about); at + sizeof(attribute) + sizeof(Ip::V6) <= description.size();
         at += RTA_ALIGN(std::max<std::size_t>(attribute.rta_len, sizeof(attribute)))) {
        std::memcpy(&attribute, &description[at], sizeof(attribute));
        if (Ip::V6 bytes{}; attribute.rta_type == IFA_ADDRESS || attribute.rta_type == IFA_LOCAL) {
            std::memcpy(bytes.data(), &description[at + sizeof(attribute)], bytes.size());
            flags_of[Ip(bytes)] = about.ifa_flags;
        }
    }
}

/// Returns the IFA_F flags of each IPv6 address, which getifaddrs leaves out. They are in a file of /proc as
/// well, but the tick's thread calls this, and must open no file.
std::map<Ip, unsigned> ipv6_flags() {
    struct {
        nlmsghdr header;
        ifaddrmsg about;
    } const request{{sizeof(request), RTM_GETADDR, NLM_F_REQUEST | NLM_F_DUMP}, {AF_INET6}};
    std::map<Ip, unsigned> flags_of;
    const Descriptor kernel(socket(AF_NETLINK, SOCK_RAW | SOCK_CLOEXEC, NETLINK_ROUTE));
    if (!kernel || send(kernel.get(), &request, sizeof(request), 0) < 0) {
        return flags_of;
    }
    // The kernel queues each part of its answer before the call that asks for it returns.
    Bytes part(std::size_t{32} * 1024);
    for (ssize_t size = 0; (size = recv(kernel.get(), part.data(), part.size(), MSG_DONTWAIT)) > 0;) {
        nlmsghdr header{};
        for (ByteView rest(part.data(), size); rest.size() >= sizeof(request);
             rest = rest.subspan(header.nlmsg_len)) {
            std::memcpy(&header, rest.data(), sizeof(header));
            if (header.nlmsg_type != RTM_NEWADDR || header.nlmsg_len < sizeof(request) ||
                header.nlmsg_len > rest.size()) {
                return flags_of;
            }
            note_flags(rest.first(header.nlmsg_len).subspan(sizeof(header)), flags_of);
        }
    }
    return flags_of;
}

} // namespace

std::optional<Ip> Ip::parse(const std::string& text) {
    if (text.find('\0') != std::string::npos) {
        return std::nullopt;
    }
    if (V4 four{}; inet_pton(AF_INET, text.c_str(), four.data()) == 1) {
        return Ip(four);
    }
    V6 sixteen{};
    return inet_pton(AF_INET6, text.c_str(), sixteen.data()) == 1 ? std::optional(Ip(sixteen)) : std::nullopt;
}

std::string Ip::text() const {
    std::array<char, INET6_ADDRSTRLEN> letters{};
    const V4 four = v4();
    inet_ntop(is_v4() ? AF_INET : AF_INET6, is_v4() ? four.data() : bytes_.data(), letters.data(),
              INET6_ADDRSTRLEN);
    return letters.data();
}

std::vector<Ip> look_up(const std::string& host) {
    const addrinfo wanted{.ai_family = AF_UNSPEC, .ai_socktype = SOCK_DGRAM};
    addrinfo* answers = nullptr;
    std::vector<Ip> found;
    if (getaddrinfo(host.c_str(), nullptr, &wanted, &answers) != 0) {
        return found;
    }
    for (const addrinfo* answer = answers; answer != nullptr; answer = answer->ai_next) {
        found.push_back(address_from(answer->ai_addr).ip);
    }
    freeaddrinfo(answers);
    return found;
}

std::vector<Ip> interface_ips() {
    std::vector<Ip> found;
    ifaddrs* interfaces = nullptr;
    if (getifaddrs(&interfaces) != 0) {
        return found;
    }
    for (const ifaddrs* interface = interfaces; interface != nullptr; interface = interface->ifa_next) {
        if (may_lead_outside(*interface)) {
            found.push_back(address_from(interface->ifa_addr).ip);
        }
    }
    freeifaddrs(interfaces);

    std::map<Ip, unsigned> flags = ipv6_flags();
    std::erase_if(found, [&](const Ip& ip) {
        return !ip.is_v4() && (ip.is_link_local() || (flags[ip] & (IFA_F_DEPRECATED | IFA_F_DADFAILED)) != 0);
    });
    // Within each rank, the addresses keep the system's order.
    std::multimap<std::pair<bool, bool>, Ip> ranked;
    for (const Ip& ip : found) {
        ranked.emplace(std::pair(!ip.is_v4(), (flags[ip] & IFA_F_TEMPORARY) != 0), ip);
    }
    std::ranges::transform(ranked, found.begin(), [](const auto& entry) { return entry.second; });
    return found;
}

} // namespace skerry::platform
