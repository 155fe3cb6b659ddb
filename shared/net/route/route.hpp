#pragma once

#include "shared/net/address.hpp"
#include "shared/relay/protocol.hpp"

namespace skerry::net {

/// All that it takes to send a datagram to the other end of a connection.
struct Route {
    Address remote;
    /// The address of this machine that the other end sends to. A client leaves the choice to the system.
    Ip local;
    /// A route through a relay has only this, because a session outlives the addresses of both its ends.
    std::optional<relay::Token> session;

    static Route through(relay::Token token) { return {.session = token}; }
    bool is_relayed() const { return session.has_value(); }

    auto operator<=>(const Route&) const = default;
};

/// Makes cookies, which prove that whoever returns one can receive on a route, and cost no memory meanwhile.
class RouteCookies {
public:
    /// A cookie is valid for between one and two periods.
    static constexpr std::chrono::seconds period{8};

    RouteCookies();

    /// `salt` is any further number that the cookie should depend on.
    std::uint64_t cookie_for(const Route& route, core::Time now, std::uint16_t salt = 0) const;

private:
    std::array<std::uint8_t, 16> key_{};
};

} // namespace skerry::net
