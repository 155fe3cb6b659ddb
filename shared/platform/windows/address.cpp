#include "shared/platform/address.hpp"

#include "shared/platform/socket_address.hpp"

#include <iphlpapi.h>

#include <algorithm>
#include <bit>
#include <cstring>
#include <map>

namespace skerry::platform {
namespace {

bool may_lead_outside(const IP_ADAPTER_ADDRESSES& adapter) {
    // These lead only to this machine's own virtual machines, unless one has been bridged to a router.
    constexpr std::array<std::wstring_view, 3> makers{L"Hyper-V", L"VirtualBox", L"VMware"};
    const std::wstring_view description = adapter.Description != nullptr ? adapter.Description : L"";
    const bool is_virtual =
        std::ranges::any_of(makers, [&](std::wstring_view maker) { return description.starts_with(maker); });
    return adapter.OperStatus == IfOperStatusUp && adapter.IfType != IF_TYPE_SOFTWARE_LOOPBACK &&
           adapter.IfType != IF_TYPE_TUNNEL && (!is_virtual || adapter.FirstGatewayAddress != nullptr);
}

/// The first element is the head of a list, and the rest is room for what that points to.
std::vector<IP_ADAPTER_ADDRESSES> adapter_list() {
    constexpr ULONG flags = GAA_FLAG_INCLUDE_GATEWAYS | GAA_FLAG_SKIP_ANYCAST | GAA_FLAG_SKIP_MULTICAST |
                            GAA_FLAG_SKIP_DNS_SERVER;
    std::vector<IP_ADAPTER_ADDRESSES> room;
    ULONG status = ERROR_BUFFER_OVERFLOW;
    for (ULONG size = 16384; status == ERROR_BUFFER_OVERFLOW;) {
        room.resize(size / sizeof(IP_ADAPTER_ADDRESSES) + 1);
        status = GetAdaptersAddresses(AF_UNSPEC, flags, nullptr, room.data(), &size);
    }
    room.resize(status == ERROR_SUCCESS ? room.size() : 0);
    return room;
}

} // namespace

std::optional<Ip> Ip::parse(const std::string& text) {
    win32::start_winsock();
    if (text.find_first_not_of("0123456789abcdefABCDEF.:") != std::string::npos) {
        return std::nullopt;
    }
    // Only the plain spelling is taken, because programs disagree on what a leading zero means.
    if (V4 four{}; inet_pton(AF_INET, text.c_str(), four.data()) == 1) {
        return Ip(four).text() == text ? std::optional(Ip(four)) : std::nullopt;
    }
    V6 sixteen{};
    return inet_pton(AF_INET6, text.c_str(), sixteen.data()) == 1 ? std::optional(Ip(sixteen)) : std::nullopt;
}

std::string Ip::text() const {
    win32::start_winsock();
    std::array<char, INET6_ADDRSTRLEN> letters{};
    const V4 four = v4();
    inet_ntop(is_v4() ? AF_INET : AF_INET6, is_v4() ? four.data() : bytes_.data(), letters.data(),
              letters.size());
    return letters.data();
}

std::vector<Ip> look_up(const std::string& host) {
    win32::start_winsock();
    const ADDRINFOW wanted{.ai_family = AF_UNSPEC, .ai_socktype = SOCK_DGRAM};
    ADDRINFOW* answers = nullptr;
    std::vector<Ip> found;
    // To Windows an empty name means this machine.
    if (host.empty() || GetAddrInfoW(win32::widen(host).c_str(), nullptr, &wanted, &answers) != 0) {
        return found;
    }
    for (const ADDRINFOW* answer = answers; answer != nullptr; answer = answer->ai_next) {
        found.push_back(address_from(answer->ai_addr).ip);
    }
    FreeAddrInfoW(answers);
    return found;
}

std::vector<Ip> interface_ips() {
    // Addresses with the same drawbacks keep the order in which the system prefers them.
    std::multimap<std::array<bool, 3>, Ip> by_drawbacks;
    const std::vector<IP_ADAPTER_ADDRESSES> adapters = adapter_list();
    for (const auto* adapter = adapters.empty() ? nullptr : adapters.data(); adapter != nullptr;
         adapter = adapter->Next) {
        for (const auto* entry = adapter->FirstUnicastAddress; entry != nullptr; entry = entry->Next) {
            const Ip ip = address_from(entry->Address.lpSockaddr).ip;
            if (may_lead_outside(*adapter) && entry->DadState == IpDadStatePreferred &&
                (ip.is_v4() || !ip.is_link_local())) {
                const bool is_temporary = entry->SuffixOrigin == IpSuffixOriginRandom;
                by_drawbacks.insert(
                    {{!ip.is_v4(), is_temporary, adapter->FirstGatewayAddress == nullptr}, ip});
            }
        }
    }
    std::vector<Ip> found(by_drawbacks.size());
    std::ranges::transform(by_drawbacks, found.begin(), [](const auto& entry) { return entry.second; });
    return found;
}

} // namespace skerry::platform
