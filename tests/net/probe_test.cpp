#include "shared/net/enet/waiting_room.hpp"
#include "shared/net/route/route_selector.hpp"
#include "shared/net/secure/crypto.hpp"

#include <doctest/doctest.h>

#include <map>

// Both ends of the probes, with no socket and in virtual time.

namespace skerry::net {
namespace {

constexpr SessionKeys probe_keys{.to_server = {1}, .to_client = {2}, .probes = {3}};
constexpr Route at_home{{{192, 0, 2, 1}, 1}};
constexpr Route elsewhere{{{192, 0, 2, 2}, 2}};
constexpr Route via_relay{.session = relay::Token{7}};

struct ResponderFixture {
    ProbeKey key{probe_keys};
    ProbeResponder responder{probe_keys};
    Time now;
    std::uint32_t counter = 0;

    std::optional<ProbeResponder::Answer> deliver(ByteView datagram, const Route& from) {
        return responder.answer(datagram, from, at_home, now);
    }
    std::uint64_t cookie_of(const Route& route) {
        return key.decode(deliver(key.encode({Probe::Kind::test, ++counter}), route)->echo)->cookie;
    }
    Bytes selection(std::uint64_t cookie) { return key.encode({Probe::Kind::select, ++counter, cookie}); }
};

TEST_CASE("a probe has the bytes that the manual gives") {
    CHECK(to_hex(ProbeKey(probe_keys).encode({Probe::Kind::select, 3, 4})) ==
          "500102df0d4d9c2dd7fcb7030000000400000000000000bc833eb38927b6434ee1932bb0a61c41");
}

TEST_CASE_FIXTURE(ResponderFixture, "a connection moves only to a route that has returned its own cookie") {
    const Bytes blind = selection(0);
    const auto answer = deliver(blind, elsewhere);
    CHECK_FALSE(answer->moves);
    CHECK(answer->echo.size() <= blind.size());
    CHECK_FALSE(deliver(selection(cookie_of(via_relay)), elsewhere)->moves);

    const std::uint64_t cookie = cookie_of(elsewhere);
    CHECK_FALSE(deliver(key.encode({Probe::Kind::test, ++counter, cookie}), elsewhere)->moves);
    now += RouteCookies::period;
    CHECK(deliver(selection(cookie), elsewhere)->moves);
    now += RouteCookies::period;
    CHECK_FALSE(deliver(selection(cookie), elsewhere)->moves);
}

TEST_CASE_FIXTURE(ResponderFixture, "a forged, replayed or reflected probe is not answered") {
    const Bytes real = selection(cookie_of(elsewhere));
    for (std::size_t at = 0; at < real.size(); ++at) {
        Bytes altered = real;
        altered[at] ^= 1U;
        CHECK_FALSE(deliver(altered, elsewhere));
        CHECK_FALSE(deliver(ByteView(real).first(at), elsewhere));
    }
    // This is all that a key log would give away.
    CHECK_FALSE(
        deliver(ProbeKey({.to_server = {1}, .to_client = {2}}).encode({Probe::Kind::test, 9}), at_home));
    CHECK_FALSE(deliver(key.encode({Probe::Kind::echo, 9}), at_home));

    REQUIRE(deliver(real, elsewhere));
    CHECK_FALSE(deliver(real, elsewhere));
    CHECK_FALSE(deliver(real, via_relay));
}

TEST_CASE_FIXTURE(ResponderFixture, "a selection that arrives late does not undo a newer one") {
    const Bytes older = selection(cookie_of(elsewhere));
    REQUIRE(deliver(selection(0), at_home));
    CHECK_FALSE(deliver(older, elsewhere)->moves);
}

TEST_CASE_FIXTURE(ResponderFixture,
                  "a client believes an echo only once, and only on the route that it probed") {
    RouteSelector selector(probe_keys, at_home);
    selector.add(elsewhere);
    std::map<Route, Bytes> probes;
    selector.update(
        now, [&](const Route& route, ByteView sent) { probes[route].assign(sent.begin(), sent.end()); });
    const Bytes echo = deliver(probes.at(at_home), at_home)->echo;
    CHECK_FALSE(selector.receive(probes.at(at_home), at_home, now));
    CHECK_FALSE(selector.receive(echo, elsewhere, now));
    CHECK_FALSE(selector.has_answered(elsewhere));
    CHECK(selector.receive(echo, at_home, now));
    CHECK_FALSE(selector.receive(echo, at_home, now));
}

/// A client and a server, with a round trip for each route that works.
struct SelectorFixture {
    RouteSelector selector{probe_keys, at_home};
    ProbeResponder responder{probe_keys};
    Route servers_route = at_home;
    std::map<Route, Milliseconds> round_trips{{at_home, Milliseconds(60)}};
    std::multimap<Time, std::pair<Route, Bytes>> echoes;
    Time now;
    int probes = 0;
    int moves = 0;

    void add(const Route& route, int round_trip) {
        selector.add(route);
        round_trips[route] = Milliseconds(round_trip);
    }

    void carry(const Route& route, ByteView datagram) {
        ++probes;
        if (!round_trips.contains(route)) {
            return;
        }
        const auto answer = responder.answer(datagram, route, servers_route, now).value();
        if (answer.moves) {
            servers_route = route;
            ++moves;
        }
        echoes.emplace(now + round_trips.at(route), std::pair(route, answer.echo));
    }

    void run_for(int milliseconds) {
        for (const Time end = now + Milliseconds(milliseconds); now < end; now += Milliseconds(10)) {
            for (; !echoes.empty() && echoes.begin()->first <= now; echoes.erase(echoes.begin())) {
                selector.receive(echoes.begin()->second.second, echoes.begin()->second.first, now);
            }
            selector.update(now, [this](const Route& route, ByteView datagram) { carry(route, datagram); });
        }
    }

    bool both_use(const Route& route) const { return selector.current() == route && servers_route == route; }
};

TEST_CASE_FIXTURE(SelectorFixture,
                  "a dead route is left within 0.7 s, and must work for a while to be taken back") {
    add(via_relay, 20);
    for (int phase = 0; phase < 250; phase += 10) {
        CAPTURE(phase);
        run_for(6000 + phase);
        REQUIRE(both_use(at_home));
        round_trips.erase(at_home);
        run_for(700);
        REQUIRE(both_use(via_relay));
        add(at_home, 60);
        run_for(1000);
        REQUIRE(both_use(via_relay));
    }
}

TEST_CASE_FIXTURE(SelectorFixture, "of two direct routes, the other is taken only if it is clearly quicker") {
    add(elsewhere, 50);
    run_for(10'000);
    CHECK(moves == 0);
    add(elsewhere, 20);
    run_for(3000);
    CHECK(both_use(elsewhere));
    CHECK(moves == 1);
}

TEST_CASE_FIXTURE(SelectorFixture, "a stall of the client or of its own link moves nothing") {
    add(via_relay, 60);
    run_for(3000);
    now += std::chrono::seconds(2);
    run_for(1000);
    add(at_home, 900);
    add(via_relay, 900);
    run_for(5000);
    CHECK(moves == 0);
}

TEST_CASE_FIXTURE(SelectorFixture, "a server that answers no probe is seldom sent one") {
    round_trips.clear();
    run_for(60'000);
    CHECK(probes <= 40);
    CHECK(selector.is_failing());
}

TEST_CASE("the waiting room counts all of an IPv6 /48 as one host") {
    const auto address = [](std::uint8_t home, std::size_t machine) {
        const Ip::V6 bytes{0x20, 0x01, 0x0D, 0xB8, 0, home, static_cast<std::uint8_t>(machine)};
        return Address{Ip(bytes), static_cast<std::uint16_t>(machine)};
    };
    WaitingRoom room;
    room.add(0, address(1, 0));
    for (WaitingRoom::PeerIndex index = 1; index < WaitingRoom::capacity; ++index) {
        room.add(index, address(2, index));
    }
    CHECK(room.next_to_evict() == 1);
}

} // namespace
} // namespace skerry::net
