#include "server/relay_server/relay.hpp"

#include "shared/relay/proofs.hpp"

#include <utility>

namespace skerry::relay_server {
namespace {

using core::Time;
using relay::Reason;
using relay::Token;

/// At the highest rate of knocks, this gives a host more than a second to answer each.
constexpr std::size_t max_callers = 256;

Bandwidth megabits(int rate, int divisor = 1) {
    return Bandwidth(std::int64_t{rate} * 1000 / divisor);
}

platform::Ip subscriber_of(const Peer& peer) {
    return peer.address.ip.subscriber();
}

/// Returns whether one more fits at the peer's address. `before` is where it is moving from, if anywhere.
bool fits(const std::multiset<platform::Ip>& tally, int limit, const Peer& peer, const Peer* before) {
    return (before != nullptr && subscriber_of(*before) == subscriber_of(peer)) ||
           std::cmp_less(tally.count(subscriber_of(peer)), limit);
}

void remove_one(std::multiset<platform::Ip>& tally, const Peer& peer) {
    tally.erase(tally.find(subscriber_of(peer)));
}

} // namespace

Relay::Relay(Limits limits, Send send)
    : limits_(std::move(limits)), send_(std::move(send)), bandwidth_(megabits(limits_.total_mbit)) {}

void Relay::receive(const Peer& from, ByteView datagram, Time now) {
    const std::optional<relay::Message> message = relay::decode(datagram);
    if (!message) {
        return;
    }
    // The kinds that only a relay sends are ignored, so two relays cannot be set answering each other.
    if (message->as<relay::Data>() != nullptr) {
        forward(from, message->token, datagram, now);
    } else if (message->as<relay::Hello>() != nullptr) {
        greet(from, *message, now);
    } else if (const auto* const request = message->as<relay::Register>()) {
        register_host(from, message->token, *request, now);
    } else if (const auto* const leaving = message->as<relay::Unregister>()) {
        unregister_host(from, message->token, *leaving);
    } else if (const auto* const dial = message->as<relay::Dial>()) {
        knock(from, message->token, *dial, now);
    } else if (const auto* const answer = message->as<relay::Answer>()) {
        take_answer(from, message->token, *answer, now);
    } else if (message->as<relay::HangUp>() != nullptr) {
        hang_up(from, message->token);
    }
}

void Relay::forward(const Peer& from, Token token, ByteView datagram, Time now) {
    const auto found = sessions_.find(token);
    const bool from_host = found != sessions_.end() && from.address == found->second.room->host.address;
    if (!from_host && (found == sessions_.end() || from.address != found->second.guest.address)) {
        say(from, token, relay::NoSession{});
        return;
    }
    Session& session = found->second;
    Direction& direction = from_host ? session.from_host : session.to_host;
    direction.last_used = now;
    // Each direction has its own share of the host's rate, so that a friend cannot use up what the others
    // see.
    const std::array shares{&direction.bandwidth,
                            from_host ? &session.room->from_host : &session.room->to_host, &bandwidth_};
    if (!std::ranges::all_of(shares, [&](const Bandwidth* share) { return share->has_room(now); })) {
        ++totals_.over_rate;
        return;
    }
    for (Bandwidth* const share : shares) {
        share->spend(datagram.size(), now);
    }
    totals_.bytes_forwarded += datagram.size();
    send_(from_host ? session.guest : session.room->host, datagram);
}

void Relay::greet(const Peer& from, const relay::Message& hello, Time now) {
    if (hello.version == relay::protocol_version) {
        say(from, hello.token,
            relay::Challenge{guard_.cookie_for(from.address, hello.token, now), from.address});
    } else {
        say(from, hello.token, relay::WrongVersion{});
    }
}

void Relay::register_host(const Peer& from, Token token, const relay::Register& request, Time now) {
    if (!guard_.is_good(request.cookie, from.address, token, now)) {
        return;
    }
    const net::Fingerprint name = net::Fingerprint::of(request.server);
    if (!limits_.allowed.empty() && std::ranges::count(limits_.allowed, name) == 0) {
        refuse(from, token, Reason::not_allowed);
        return;
    }
    auto room = rooms_.find(name.bytes);
    const Peer* const before = room == rooms_.end() ? nullptr : &room->second.host;
    const bool has_place = (before != nullptr || std::cmp_less(rooms_.size(), limits_.hosts)) &&
                           fits(hosts_at_, limits_.hosts_per_address, from, before);
    // A renewal has an allowance of its own, so that no flood of newcomers can cost a host its room.
    const bool is_renewal = room_of(from, token, name) != rooms_.end();
    if (!has_place ||
        !(is_renewal ? room->second.renewals.allows(now)
                     : guard_.allows_request(from.address, now) && new_registrations_.allows(now))) {
        refuse(from, token, Reason::full);
        return;
    }
    if (!relay::is_well_signed(request, token)) {
        return;
    }
    if (before == nullptr) {
        room =
            rooms_.emplace(name.bytes, Room{megabits(limits_.host_mbit), megabits(limits_.host_mbit)}).first;
    } else {
        remove_one(hosts_at_, *before);
    }
    hosts_at_.insert(subscriber_of(from));
    room->second.host = from;
    room->second.token = token;
    room->second.renewed = now;
    say(from, token, relay::Registered{});
}

void Relay::unregister_host(const Peer& from, Token token, const relay::Unregister& request) {
    if (const auto room = room_of(from, token, request.room); room != rooms_.end()) {
        close_room(room);
    }
}

void Relay::knock(const Peer& from, Token token, const relay::Dial& dial, Time now) {
    if (!guard_.is_good(dial.cookie, from.address, token, now)) {
        return;
    }
    const auto found = rooms_.find(dial.room.bytes);
    if (found == rooms_.end()) {
        refuse(from, token, Reason::not_registered);
        return;
    }
    Room& room = found->second;
    const Caller caller{token, from};
    if (!has_place_for(caller, room, false) || !guard_.allows_request(from.address, now) ||
        !room.knocks.allows(now)) {
        refuse(from, token, Reason::full);
        return;
    }
    if (room.callers.size() == max_callers) {
        room.callers.pop_front();
    }
    room.callers.push_back(caller);
    say(room.host, room.token, relay::Knock{token, from.address, dial.proofs});
}

void Relay::take_answer(const Peer& from, Token token, const relay::Answer& answer, Time now) {
    const auto found = room_of(from, token, answer.room);
    if (found == rooms_.end()) {
        return;
    }
    // A host can accept only someone who has called it. Otherwise it could aim the relay at any address.
    Room& room = found->second;
    const auto waiting = std::ranges::find_if(room.callers, [&](const Caller& caller) {
        return caller.session == answer.session && caller.peer.address == answer.caller;
    });
    if (waiting == room.callers.end()) {
        return;
    }
    const Caller caller = *waiting;
    room.callers.erase(waiting);
    const bool by_retired_secret = answer.verdict == relay::Verdict::retired;
    if (answer.verdict == relay::Verdict::wrong) {
        refuse(caller.peer, caller.session, Reason::wrong_invite);
    } else if (!has_place_for(caller, room, by_retired_secret)) {
        refuse(caller.peer, caller.session, Reason::full);
    } else {
        open_session(caller, room, by_retired_secret, now);
        say(caller.peer, caller.session, relay::Connected{room.host.address});
    }
}

void Relay::hang_up(const Peer& from, Token token) {
    if (const auto found = sessions_.find(token);
        found != sessions_.end() && found->second.guest.address == from.address) {
        close_session(found);
    }
}

void Relay::expire(Time now) {
    const Time cutoff = now - std::chrono::seconds(limits_.idle_seconds);
    for (auto room = rooms_.begin(); room != rooms_.end();) {
        room = room->second.renewed <= cutoff ? close_room(room) : std::next(room);
    }
    // One idle direction is enough, or an end could go on sending to an address that its owner has left.
    for (auto session = sessions_.begin(); session != sessions_.end();) {
        const Time used = std::min(session->second.from_host.last_used, session->second.to_host.last_used);
        session = used <= cutoff ? close_session(session) : std::next(session);
    }
}

Totals Relay::totals() const {
    Totals totals = totals_;
    totals.hosts = rooms_.size();
    totals.sessions = sessions_.size();
    return totals;
}

Relay::Rooms::iterator Relay::room_of(const Peer& from, Token token, const net::Fingerprint& name) {
    const auto room = rooms_.find(name.bytes);
    const bool is_its_host =
        room != rooms_.end() && room->second.token == token && room->second.host.address == from.address;
    return is_its_host ? room : rooms_.end();
}

bool Relay::has_place_for(const Caller& caller, const Room& room, bool by_retired_secret) const {
    if (const auto open = sessions_.find(caller.session); open != sessions_.end()) {
        return open->second.room == &room &&
               fits(sessions_at_, limits_.sessions_per_address, caller.peer, &open->second.guest);
    }
    // A banned player still holds a retired secret, and must not be able to take every place with it.
    return std::cmp_less(sessions_.size(), limits_.sessions) && room.sessions < limits_.sessions_per_host &&
           (!by_retired_secret || 2 * room.retired_sessions < limits_.sessions_per_host) &&
           fits(sessions_at_, limits_.sessions_per_address, caller.peer, nullptr);
}

void Relay::open_session(const Caller& caller, Room& room, bool by_retired_secret, Time now) {
    const Session fresh{&room,
                        caller.peer,
                        by_retired_secret,
                        {megabits(limits_.session_mbit)},
                        {megabits(limits_.session_mbit, 4)}};
    const auto [place, is_new] = sessions_.emplace(caller.session, fresh);
    Session& session = place->second;
    if (is_new) {
        ++room.sessions;
        room.retired_sessions += by_retired_secret ? 1 : 0;
    } else {
        remove_one(sessions_at_, session.guest);
    }
    sessions_at_.insert(subscriber_of(caller.peer));
    session.guest = caller.peer;
    session.from_host.last_used = now;
    session.to_host.last_used = now;
}

Relay::Sessions::iterator Relay::close_session(Sessions::iterator session) {
    Room& room = *session->second.room;
    --room.sessions;
    room.retired_sessions -= session->second.by_retired_secret ? 1 : 0;
    remove_one(sessions_at_, session->second.guest);
    return sessions_.erase(session);
}

Relay::Rooms::iterator Relay::close_room(Rooms::iterator room) {
    for (auto session = sessions_.begin(); room->second.sessions > 0;) {
        session = session->second.room == &room->second ? close_session(session) : std::next(session);
    }
    remove_one(hosts_at_, room->second.host);
    return rooms_.erase(room);
}

void Relay::say(const Peer& to, Token token, const relay::Body& body) const {
    send_(to, relay::Encoded({token, body}).bytes());
}

void Relay::refuse(const Peer& to, Token token, Reason reason) {
    totals_.full += reason == Reason::full ? 1 : 0;
    totals_.not_allowed += reason == Reason::not_allowed ? 1 : 0;
    say(to, token, relay::Refused{reason});
}

} // namespace skerry::relay_server
