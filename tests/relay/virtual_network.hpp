#pragma once

#include "server/relay_server/relay.hpp"
#include "shared/relay/call.hpp"
#include "shared/relay/proofs.hpp"
#include "shared/relay/registration.hpp"

#include <list>

// A real relay and its real ends, joined by a queue and driven by a clock of the test's own.

namespace skerry::test {

/// Returns an address of the range that is set aside for documentation. Nothing is ever sent to it.
inline net::Address place(int machine, std::uint16_t port = 1000) {
    return {{203, 0, 113, static_cast<std::uint8_t>(machine)}, port};
}

inline net::Identity server_key(int number) {
    return net::Identity({static_cast<std::uint8_t>(number)});
}

inline net::Fingerprint room_name(int number) {
    return net::Fingerprint::of(server_key(number).public_key());
}

inline Bytes encoded(const relay::Message& message) {
    const relay::Encoded datagram(message);
    return {datagram.bytes().begin(), datagram.bytes().end()};
}

constexpr net::Secret invite_secret{{1, 2, 3}};

/// A `Registration` or a `Call`, with its address and all that it has been given.
template <typename End>
struct RelayUser {
    net::Address address;
    std::optional<End> end;
    std::vector<Bytes> payloads;
    std::vector<relay::Introduction> introductions;

    End* operator->() { return &*end; }

    void receive(const net::Address& from, ByteView datagram, core::Time now) {
        const auto event = end->receive(from, datagram, now);
        if (const auto* const forwarded = std::get_if<relay::Forwarded>(&event)) {
            payloads.emplace_back(forwarded->payload.begin(), forwarded->payload.end());
        } else if (const auto* const introduction = std::get_if<relay::Introduction>(&event)) {
            introductions.push_back(*introduction);
        }
    }
};
using RelayHost = RelayUser<relay::Registration>;
using RelayFriend = RelayUser<relay::Call>;

struct VirtualNetwork {
    struct Datagram {
        net::Address from;
        net::Address to;
        Bytes bytes;
    };

    core::Time now = core::Time(std::chrono::hours(1));
    net::Address relay_address = place(1, relay::default_port);
    /// The same relay is also reached here.
    net::Address second_relay_address = place(2, relay::default_port);
    std::optional<relay_server::Relay> server;
    std::list<RelayHost> hosts;
    std::list<RelayFriend> friends;
    std::function<bool(const Datagram&)> is_lost = [](const Datagram&) { return false; };
    /// This holds all that has been sent, lost or not. Those before `delivered` have been dealt with.
    std::deque<Datagram> log;
    std::size_t delivered = 0;

    VirtualNetwork() { restart({}); }
    VirtualNetwork(const VirtualNetwork&) = delete;
    VirtualNetwork& operator=(const VirtualNetwork&) = delete;

    void restart(const relay_server::Limits& limits) {
        server.emplace(limits, [this](const relay_server::Peer& to, ByteView bytes) {
            post({to.local, relay::default_port}, to.address, bytes);
        });
    }

    void post(const net::Address& from, const net::Address& to, ByteView bytes) {
        log.push_back({from, to, Bytes(bytes.begin(), bytes.end())});
    }

    relay::Send sender_at(const net::Address& address) {
        return [this, from = &address](const net::Address& to, ByteView bytes) { post(*from, to, bytes); };
    }

    RelayHost& add_host(const net::Address& address, int key = 1, std::vector<net::Address> relays = {}) {
        RelayHost& host = hosts.emplace_back(RelayHost{address});
        host.end.emplace(relays.empty() ? std::vector{relay_address} : std::move(relays), server_key(key),
                         sender_at(host.address));
        host->set_secrets(std::array{invite_secret});
        step({});
        return host;
    }

    RelayFriend& add_friend(const net::Address& address, int key = 1,
                            std::vector<net::Secret> secrets = {invite_secret}) {
        RelayFriend& guest = friends.emplace_back(RelayFriend{address});
        guest.end.emplace(relay_address, room_name(key), std::move(secrets), sender_at(guest.address));
        step({});
        return guest;
    }

    void deliver() {
        while (delivered < log.size()) {
            const Datagram& datagram = log[delivered++];
            if (is_lost(datagram)) {
                continue;
            }
            if (server && (datagram.to == relay_address || datagram.to == second_relay_address)) {
                server->receive({datagram.from, datagram.to.ip}, datagram.bytes, now);
            }
            deliver_among(hosts, datagram);
            deliver_among(friends, datagram);
        }
    }

    template <typename Users>
    void deliver_among(Users& users, const Datagram& datagram) {
        for (auto& user : users) {
            if (user.address == datagram.to) {
                user.receive(datagram.from, datagram.bytes, now);
            }
        }
    }

    void step(Milliseconds time) {
        now += time;
        if (server) {
            server->expire(now);
        }
        for (RelayHost& host : hosts) {
            host->update(now);
        }
        for (RelayFriend& guest : friends) {
            guest->update(now);
        }
        deliver();
    }

    void run_for(Milliseconds time) {
        for (const core::Time until = now + time; now < until;) {
            step(Milliseconds{50});
        }
    }

    /// Sends a datagram each way, and returns whether both arrived.
    bool talk(RelayHost& host, RelayFriend& guest) {
        host.payloads.clear();
        guest.payloads.clear();
        guest->forward(Bytes{1});
        host->forward(guest->session(), Bytes{2});
        deliver();
        return host.payloads == std::vector<Bytes>{{1}} && guest.payloads == std::vector<Bytes>{{2}};
    }

    /// Sends to the relay, and returns all that is sent as a result.
    std::vector<Datagram> ask(const net::Address& from, ByteView bytes) {
        post(from, relay_address, bytes);
        const auto asked = std::ssize(log);
        deliver();
        return {log.begin() + asked, log.end()};
    }
    std::vector<Datagram> ask(const net::Address& from, const relay::Message& message) {
        return ask(from, encoded(message));
    }

    relay::Tag cookie_for(const net::Address& from, relay::Token token) {
        return relay::decode(ask(from, {token, relay::Hello{}}).at(0).bytes)->as<relay::Challenge>()->cookie;
    }

    /// Returns the last message of a kind that anyone sent.
    template <typename Kind>
    relay::Message last() const {
        const auto found = std::find_if(log.rbegin(), log.rend(), [](const Datagram& datagram) {
            const std::optional<relay::Message> message = relay::decode(datagram.bytes);
            return message && message->as<Kind>() != nullptr;
        });
        SKERRY_ASSERT(found != log.rend());
        return *relay::decode(found->bytes);
    }
};

/// Returns one message of each kind, in the order of their numbers.
inline std::vector<Bytes> one_of_each_kind(relay::Token token) {
    using namespace relay;
    const Tag cookie{0xC0, 0xC1};
    const net::Fingerprint room{{0xF0, 0xF1}};
    const std::array proofs{Tag{0xA0}, Tag{0xB0}};
    const Bytes payload{0xDA, 0x7A};
    const Token session{0x5E55};
    std::vector<Bytes> datagrams;
    for (const Body& body : std::initializer_list<Body>{
             Hello{}, WrongVersion{}, Challenge{cookie, place(9)}, Register{cookie, {0xE0}, {0x51}},
             Registered{}, Unregister{room}, Dial{cookie, room, proofs}, Knock{session, place(9), proofs},
             Answer{room, session, place(9), Verdict::retired}, Connected{place(9)}, HangUp{},
             Refused{Reason::wrong_invite}, Data{payload}, NoSession{}}) {
        datagrams.push_back(encoded({token, body}));
    }
    return datagrams;
}

} // namespace skerry::test
