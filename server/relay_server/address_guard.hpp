#pragma once

#include "shared/relay/messages.hpp"

#include <vector>

namespace skerry::relay_server {

/// Makes senders prove their addresses, and limits the requests of each, in memory of a fixed size.
class AddressGuard {
public:
    AddressGuard();

    /// A cookie is good for 10 to 20 s, and only with the same address and token.
    relay::Tag cookie_for(const net::Address& sender, relay::Token token, core::Time now) const;
    bool is_good(const relay::Tag& cookie, const net::Address& sender, relay::Token token,
                 core::Time now) const;

    /// Call it only for a proven address, or a forger could use up another's allowance.
    bool allows_request(const net::Address& sender, core::Time now);

private:
    std::array<std::uint8_t, 24> key_{};
    /// Addresses share these by a keyed hash, so nobody can choose whom to share with.
    std::vector<core::RateLimit> allowances_;
};

} // namespace skerry::relay_server
