#pragma once

#include "server/relay_server/address_guard.hpp"
#include "server/relay_server/limits.hpp"

#include <deque>
#include <map>
#include <set>

namespace skerry::relay_server {

/// A host or a friend, and the address of this machine that it writes to and so must be answered from.
struct Peer {
    net::Address address;
    platform::Ip local;
};

/// The counts are since the start, apart from the first two.
struct Totals {
    std::size_t hosts = 0;
    std::size_t sessions = 0;
    std::uint64_t bytes_forwarded = 0;
    std::uint64_t over_rate = 0;   ///< Datagrams that were dropped.
    std::uint64_t full = 0;        ///< Requests that were refused for a limit.
    std::uint64_t not_allowed = 0; ///< Registrations that were refused for their key.

    bool operator==(const Totals&) const = default;
};

/// All that a relay does, with no socket or clock. It sends at most one datagram for each that it receives.
class Relay {
public:
    using Send = std::function<void(const Peer& to, ByteView datagram)>;

    Relay(Limits limits, Send send);
    Relay(const Relay&) = delete;
    Relay& operator=(const Relay&) = delete;

    void receive(const Peer& from, ByteView datagram, core::Time now);
    /// Forgets the hosts and sessions that have been idle for too long. Call it about once a second.
    void expire(core::Time now);

    Totals totals() const;

private:
    /// A friend whom the host has been asked about.
    struct Caller {
        relay::Token session{};
        Peer peer;
    };

    /// A registered host.
    struct Room {
        Bandwidth from_host;
        Bandwidth to_host;
        Peer host;
        relay::Token token{};
        core::Time renewed;
        std::deque<Caller> callers;
        int sessions = 0;
        int retired_sessions = 0;
        core::RateLimit renewals = core::per_second(5, 16);
        core::RateLimit knocks = core::per_second(relay::max_knocks_per_second, relay::max_knocks_per_second);
    };

    struct Direction {
        Bandwidth bandwidth;
        core::Time last_used;
    };

    struct Session {
        Room* room; ///< A room's sessions are closed before it is.
        Peer guest;
        bool by_retired_secret;
        Direction from_host;
        Direction to_host;
    };

    using Rooms = std::map<decltype(net::Fingerprint::bytes), Room>;
    using Sessions = std::map<relay::Token, Session>;
    /// This holds a subscriber's address once for each room or session that it has.
    using Tally = std::multiset<platform::Ip>;

    void forward(const Peer& from, relay::Token token, ByteView datagram, core::Time now);
    void greet(const Peer& from, const relay::Message& hello, core::Time now);
    void register_host(const Peer& from, relay::Token token, const relay::Register& request, core::Time now);
    void unregister_host(const Peer& from, relay::Token token, const relay::Unregister& request);
    void knock(const Peer& from, relay::Token token, const relay::Dial& dial, core::Time now);
    void take_answer(const Peer& from, relay::Token token, const relay::Answer& answer, core::Time now);
    void hang_up(const Peer& from, relay::Token token);

    /// Finds a room only for its own host.
    Rooms::iterator room_of(const Peer& from, relay::Token token, const net::Fingerprint& name);
    bool has_place_for(const Caller& caller, const Room& room, bool by_retired_secret) const;
    void open_session(const Caller& caller, Room& room, bool by_retired_secret, core::Time now);
    Sessions::iterator close_session(Sessions::iterator session);
    Rooms::iterator close_room(Rooms::iterator room);

    void say(const Peer& to, relay::Token token, const relay::Body& body) const;
    void refuse(const Peer& to, relay::Token token, relay::Reason reason);

    Limits limits_;
    Send send_;
    AddressGuard guard_;
    Rooms rooms_;
    Sessions sessions_;
    Tally hosts_at_;
    Tally sessions_at_;
    Bandwidth bandwidth_;
    /// Checking a signature is the one slow thing that a stranger can ask for.
    core::RateLimit new_registrations_ = core::per_second(500, 64);
    Totals totals_;
};

} // namespace skerry::relay_server
