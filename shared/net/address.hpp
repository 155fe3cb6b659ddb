#pragma once

#include "shared/core/result.hpp"

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace skerry::net {

/// ENet is IPv4 only.
struct Address {
    std::array<std::uint8_t, 4> ip{}; ///< All zero: every address of this machine.
    std::uint16_t port = 0;

    bool is_any() const { return ip == decltype(ip){}; }
    bool is_loopback() const { return ip[0] == 127; }
    std::string ip_text() const;
    std::string text() const;

    bool operator==(const Address&) const = default;
};

/// A name or a dotted address, and a port.
struct Endpoint {
    std::string host;
    std::uint16_t port = 0;

    std::string text() const;

    bool operator==(const Endpoint&) const = default;
};

/// Reads "HOST" or "HOST:PORT".
Result<Endpoint> parse_endpoint(std::string_view text, std::uint16_t port_if_absent);

/// Absent unless the host is a dotted address.
std::optional<Address> numeric_address(const Endpoint& endpoint);

/// Blocks while it asks the system's resolver.
std::optional<Address> look_up(const Endpoint& endpoint);

} // namespace skerry::net
