#pragma once

#include "shared/core/ids.hpp"
#include "shared/net/invite.hpp"
#include "shared/net/route/route.hpp"

#include <future>

namespace skerry::net {

class RouteSocket;

enum class WayKind : std::uint8_t {
    loopback,
    lan,      ///< A private IPv4 address.
    internet, ///< A public IPv4 address: the server's own, or a port that its router passes on.
    ipv6,
    punched, ///< The address at which the relay sees the host.
    relayed,
};
constexpr auto names_of(WayKind /*tag*/) {
    return core::names("loopback", "lan", "internet", "ipv6", "punched", "relayed");
}

/// One way in to a server: a route, and what a player would call it.
struct Way {
    WayKind kind{};
    Address address; ///< The server's address, or for a relayed way the relay's.
    Route route;

    bool operator==(const Way&) const = default;
};

/// Turns an invite into ways, each as soon as it is known. It looks names up and calls the relay side by
/// side, so that none of them holds up another.
class WayFinder {
public:
    /// An invite cannot lead to more ways than this.
    static constexpr std::size_t max_ways = 2 * max_invite_endpoints + 8;

    /// One of the invite's endpoints, or its relay.
    struct Lookup {
        Endpoint endpoint;
        bool is_relay = false;
        std::future<std::vector<Address>> result; ///< Valid until the result has been taken.
        bool found = false;
    };

    /// `newest` is the secret that the server last gave, which may be the invite's own.
    WayFinder(const Invite& invite, const Secret& newest, RouteSocket& socket);

    /// Adds to `ways` whatever has been learned since the last call.
    void update();
    void set_newest_secret(const Secret& newest);
    /// Has the relay introduce both ends again, since either may have a new address.
    void ask_for_introductions(Time now);

    /// The list only grows.
    const std::vector<Way>& ways() const { return ways_; }
    /// These are in the invite's order, and the relay's is last.
    const std::vector<Lookup>& lookups() const { return lookups_; }
    bool is_looking_up() const;
    /// Returns the most hopeful state of the calls to the relay, if there are any.
    std::optional<relay::Status> relay_status() const;

private:
    void begin_lookup(const Endpoint& endpoint, bool is_relay);
    void take(Lookup& lookup, const std::vector<Address>& addresses);
    void add(const Way& way);
    std::vector<Secret> secrets() const;

    Invite invite_;
    Secret newest_;
    RouteSocket* socket_;
    std::vector<Lookup> lookups_;
    std::vector<Way> ways_;
};

} // namespace skerry::net
