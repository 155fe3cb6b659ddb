#pragma once

#include "shared/core/errors.hpp"
#include "shared/platform/address.hpp"

#include <string_view>

namespace skerry::net {

using platform::Address;
using platform::Ip;

/// An address as the user writes it: a host name or an IP address, and a port.
struct Endpoint {
    std::string host; ///< An IPv6 address has no brackets here.
    std::uint16_t port = 0;

    std::string text() const;

    bool operator==(const Endpoint&) const = default;
};

/// Reads "HOST" or "HOST:PORT". An IPv6 address needs square brackets only if a port follows it.
Result<Endpoint> parse_endpoint(std::string_view text, std::uint16_t port_if_absent);

/// Converts an IP address without asking the resolver. Fails for a host name.
std::optional<Address> numeric_address(const Endpoint& endpoint);

/// Returns a host's first IPv4 address and then its first IPv6 address, as far as it has them. It blocks
/// until the system's resolver answers.
std::vector<Address> look_up(const Endpoint& endpoint);

} // namespace skerry::net
