#include "tests/relay/virtual_network.hpp"

#include <doctest/doctest.h>

namespace skerry::test {
namespace {

using namespace std::chrono_literals;

struct WithStranger : VirtualNetwork {
    RelayHost& host = add_host(place(10));
    RelayFriend& guest = add_friend(place(20));
    relay::Token host_token = last<relay::Registered>().token;
    net::Address stranger = place(66);
    relay::Token token{66};
};

TEST_CASE_FIXTURE(WithStranger, "an unproven address gets no more bytes than it sent, and changes nothing") {
    const relay_server::Totals before = server->totals();
    int answered = 0;
    for (const relay::Token used : {token, host_token, guest->session()}) {
        for (Bytes datagram : one_of_each_kind(used)) {
            for (; datagram.size() > 1; datagram.pop_back()) {
                for (const int version : {1, 2}) {
                    datagram[1] = static_cast<std::uint8_t>(version);
                    const std::vector<Datagram> answers = ask(stranger, datagram);
                    REQUIRE(answers.size() <= 1);
                    for (const Datagram& answer : answers) {
                        ++answered;
                        CHECK(answer.to == stranger);
                        CHECK(answer.bytes.size() <= datagram.size());
                        // Otherwise one forged datagram could set two relays talking for ever.
                        CHECK(ask(stranger, answer.bytes).empty());
                    }
                }
            }
        }
    }
    CHECK(answered > 0);
    CHECK(server->totals() == before);
    CHECK(talk(host, guest));
}

TEST_CASE_FIXTURE(WithStranger, "a cookie is good only from its address, with its token, for a while") {
    const relay::Dial dial{cookie_for(stranger, token), room_name(2)};
    CHECK(ask(place(67), {token, dial}).empty());
    CHECK(ask(place(66, 1001), {token, dial}).empty());
    CHECK(ask(stranger, {relay::Token{67}, dial}).empty());
    step(10s);
    CHECK(ask(stranger, {token, dial}).size() == 1);
    step(10s);
    CHECK(ask(stranger, {token, dial}).empty());
}

TEST_CASE_FIXTURE(WithStranger, "only a room's own key can take it, and a recorded registration cannot") {
    const relay::Message recorded = last<relay::Register>();
    CHECK(ask(stranger, recorded).empty());

    relay::Register request = *recorded.as<relay::Register>();
    request.cookie = cookie_for(stranger, host_token);
    CHECK(ask(stranger, {host_token, request}).empty());

    request.signature = relay::signed_registration(server_key(2), host_token, request.cookie).signature;
    CHECK(ask(stranger, {host_token, request}).empty());
    CHECK(talk(host, guest));

    CHECK(ask(stranger, {host_token, relay::signed_registration(server_key(1), host_token, request.cookie)})
              .size() == 1);
    CHECK_FALSE(talk(host, guest));
}

TEST_CASE_FIXTURE(WithStranger, "a recorded call does not move its session to another address") {
    relay::Dial dial = *last<relay::Dial>().as<relay::Dial>();
    dial.cookie = cookie_for(stranger, guest->session());
    ask(stranger, {guest->session(), dial});
    CHECK(last<relay::Refused>().as<relay::Refused>()->reason == relay::Reason::wrong_invite);
    CHECK(talk(host, guest));
}

TEST_CASE_FIXTURE(WithStranger, "a host cannot open a session to an address that has not called it") {
    const relay::Answer answer{room_name(1), token, stranger, relay::Verdict::current};
    CHECK(ask(host.address, {host_token, answer}).empty());
    const relay::Answer move{room_name(1), guest->session(), stranger, relay::Verdict::current};
    CHECK(ask(host.address, {host_token, move}).empty());
    CHECK(server->totals().sessions == 1);
    CHECK(talk(host, guest));
}

TEST_CASE_FIXTURE(WithStranger, "a caller cannot accept itself or close the room without the host's token") {
    is_lost = [&](const Datagram& datagram) { return datagram.to == host.address; };
    ask(stranger, {token, relay::Dial{cookie_for(stranger, token), room_name(1)}});
    const relay::Answer answer{room_name(1), token, stranger, relay::Verdict::current};
    CHECK(ask(host.address, {token, answer}).empty());
    CHECK(ask(stranger, {host_token, answer}).empty());
    ask(host.address, {token, relay::Unregister{room_name(1)}});
    ask(stranger, {host_token, relay::Unregister{room_name(1)}});
    CHECK(ask(host.address, {host_token, answer}).size() == 1);
}

TEST_CASE_FIXTURE(WithStranger, "another host can neither use nor take a session") {
    RelayHost& other = add_host(place(11), 2);
    other->forward(guest->session(), Bytes{1});
    deliver();
    CHECK(guest.payloads.empty());

    const relay::Token session = guest->session();
    ask(stranger, {session, relay::Dial{cookie_for(stranger, session),
                                        room_name(2),
                                        {relay::proof_of(invite_secret, session, stranger)}}});
    CHECK(other.introductions.empty());
    CHECK(talk(host, guest));
}

TEST_CASE_FIXTURE(WithStranger, "an end ignores what is not from its relay, or lacks its token") {
    const std::size_t sent = log.size();
    guest->refresh(now);
    guest->update(now);
    for (const auto& [from, used] :
         {std::pair{stranger, guest->session()}, std::pair{relay_address, token}}) {
        for (const Bytes& datagram : one_of_each_kind(used)) {
            guest.receive(from, datagram, now);
        }
    }
    for (const auto& [from, used] : {std::pair{stranger, host_token}, std::pair{relay_address, token}}) {
        for (const Bytes& datagram : one_of_each_kind(used)) {
            host.receive(from, datagram, now);
        }
    }
    CHECK(log.size() == sent + 1);
    CHECK(guest->status() == relay::Status::ready);
    CHECK(guest.payloads.empty());
    CHECK(guest.introductions.size() == 1);
    // A host keeps no list of sessions, so it leaves the one that seemed to come from the relay to the game.
    CHECK(host.payloads.size() == 1);
}

TEST_CASE_FIXTURE(WithStranger, "a host answers only so many knocks, whatever its relay sends") {
    step(1s);
    const std::size_t sent = log.size();
    for (int count = 0; count < 1000; ++count) {
        host.receive(relay_address, encoded({host_token, relay::Knock{token, stranger}}), now);
    }
    CHECK(log.size() - sent == relay::max_knocks_per_second);
}

} // namespace
} // namespace skerry::test
