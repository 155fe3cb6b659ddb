#include "server/host/reach/reach.hpp"
#include "shared/text/text.hpp"

#include <fmt/format.h>

#include <algorithm>

// The sentence has the form "WHO: WHY; WHAT TO DO".

namespace skerry::host {
namespace {

using MappingState = PortMapping::State;

constexpr std::string_view name_a_relay = "name a relay (--relay, or Settings in the game)";

/// Returns why the given address cannot lead anyone here from outside, or an empty string if it might.
std::string fault_of(const net::Endpoint& given) {
    std::string name = "." + text::lower_case(given.host);
    if (name.ends_with('.')) {
        name.pop_back();
    }
    const std::optional<net::Ip> ip = net::Ip::parse(given.host);
    if (ip ? ip->is_loopback() : name.ends_with(".localhost")) {
        return given.host + " means each friend's own machine";
    }
    const bool local_name = name.rfind('.') == 0 || name.ends_with(".local") || name.ends_with(".lan") ||
                            name.ends_with(".internal") || name.ends_with(".home.arpa");
    const bool is_private = ip ? !is_public(*ip) : local_name;
    return is_private ? given.host + " works only inside a private network" : "";
}

/// Returns an address in the invite that may or may not lead here from outside. IPv6 is dealt with apart.
std::optional<std::string> unchecked_address(const Reach& reach) {
    if (const auto given = reach.public_endpoint(); given && fault_of(*given).empty()) {
        return given->text();
    }
    for (const net::Ip& ip : reach.offered_ips()) {
        if (ip.is_v4() && is_public(ip)) {
            return net::Address{ip, reach.bound.port}.text();
        }
    }
    return std::nullopt;
}

bool relay_is_pending(const Reach& reach) {
    return reach.relay && !reach.relay->not_found && reach.relay->status == relay::Status::trying;
}

/// Returns why the relay brings nobody from outside, or an empty string if none was named.
std::string relay_trouble(const Reach& reach) {
    if (!reach.relay) {
        return "";
    }
    const std::string name = reach.relay->name.text();
    if (reach.relay->not_found) {
        return fmt::format("the relay's name, {}, was not found", reach.relay->name.host);
    }
    switch (reach.relay->status) {
    case relay::Status::trying: return fmt::format("the relay {} has not answered yet", name);
    case relay::Status::ready: return fmt::format("the relay {} has only a private address", name);
    default: return fmt::format("{} ({})", relay::describe(reach.relay->status), name);
    }
}

std::string router_trouble(const PortMapping& mapping) {
    switch (mapping.state) {
    case MappingState::asking: return "your router is still being asked for a port";
    case MappingState::unanswered: return "no router answered the request for a port";
    case MappingState::refused: return "your router refused to open a port";
    case MappingState::no_public_address:
        return mapping.outside
                   ? fmt::format("your router's own address, {}, is behind another router or your "
                                 "provider's NAT",
                                 mapping.outside->ip_text())
                   : "your router has no public address, so it is offline or behind another "
                     "router or your provider's NAT";
    default: return "";
    }
}

std::string remedy_for(const Reach& reach) {
    if (reach.mapping.state == MappingState::asking || relay_is_pending(reach)) {
        return "wait a few seconds before you send the invite";
    }
    if (unchecked_address(reach)) {
        return fmt::format(
            "let UDP port {} through to this machine, and have a friend run skerry doctor with "
            "the invite",
            reach.bound.port);
    }
    if (reach.relay) {
        return "check the relay, or name another";
    }
    switch (reach.mapping.state) {
    case MappingState::not_asked:
        return "for friends elsewhere, give --map-port or --relay, or forward the UDP port and give your "
               "router's address as --public-address";
    case MappingState::no_public_address: return fmt::format("{}, or let a friend host", name_a_relay);
    default: return fmt::format("turn on UPnP in your router, or {}", name_a_relay);
    }
}

std::string audience_of(const Reach& reach) {
    const std::vector<net::Ip> own = reach.offered_ips();
    const std::string place = reach.in_container ? "container" : "machine";
    const std::string certain = "this " + (own.empty() ? place : "network");
    if (reach.mapping.state == MappingState::asking || relay_is_pending(reach)) {
        return certain + " so far";
    }
    if (unchecked_address(reach)) {
        return certain + ", and perhaps others";
    }
    if (std::ranges::any_of(own, is_public)) {
        return certain + ", and perhaps friends with IPv6 (not checked)";
    }
    const auto given = reach.public_address ? net::Ip::parse(reach.public_address->host) : std::nullopt;
    if (given && !given->is_loopback()) {
        return fmt::format("at most the private network of {}", given->text());
    }
    return "only " + certain;
}

std::string describe_doubt(const Reach& reach) {
    std::vector<std::string> causes{reach.public_address ? fault_of(*reach.public_address) : "",
                                    router_trouble(reach.mapping), relay_trouble(reach)};
    if (const std::optional<std::string> address = unchecked_address(reach)) {
        causes.push_back(fmt::format("nothing has checked that {} leads here", *address));
    }
    std::erase(causes, "");
    return fmt::format("{}{}{}; {}", audience_of(reach), causes.empty() ? "" : ": ",
                       fmt::join(causes, ", and "), remedy_for(reach));
}

/// Whether the relay has accepted the host, and has a public address of that family.
bool relay_serves(const Reach& reach, bool ipv4) {
    return reach.relay && reach.relay->status == relay::Status::ready &&
           std::ranges::any_of(reach.relay->addresses, [&](const net::Address& address) {
               return address.ip.is_v4() == ipv4 && is_public(address.ip);
           });
}

std::string describe_relayed(const Reach& reach, std::string_view audience) {
    return fmt::format("{}: the relay {} has answered, and will bring friends here{}", audience,
                       reach.relay->name.text(),
                       reach.mapping.state == MappingState::asking
                           ? "; a better invite may follow in a few seconds, once your router has answered"
                           : "");
}

std::string describe_mapped(const Reach& reach) {
    const bool relay_failed = reach.relay && !relay_is_pending(reach) && !relay_serves(reach, false);
    return fmt::format(
        "anyone with the invite, says your router, which forwards {} here{}; if a friend gets no "
        "answer, allow UDP port {} in this machine's firewall",
        reach.mapping.outside->text(), relay_failed ? ", though " + relay_trouble(reach) : "",
        reach.bound.port);
}

} // namespace

std::string describe(const Reach& reach) {
    if (relay_serves(reach, true)) {
        return describe_relayed(reach, "anyone with the invite");
    }
    if (reach.mapping.state == MappingState::mapped) {
        return describe_mapped(reach);
    }
    if (relay_serves(reach, false)) {
        return describe_relayed(reach, "anyone with the invite who has IPv6");
    }
    if (reach.needs_address()) {
        return "this container only; the invite needs a public address. Set SKERRY_PUBLIC_ADDRESS or "
               "--public-address to the HOST[:PORT] at which friends reach the container's machine";
    }
    if (reach.bound.is_loopback() && !unchecked_address(reach)) {
        return "this machine only";
    }
    return describe_doubt(reach);
}

} // namespace skerry::host
