#include "tests/relay/virtual_network.hpp"

#include <doctest/doctest.h>

namespace skerry::test {
namespace {

using namespace std::chrono_literals;
using relay::Status;

net::Address ipv6_place(std::uint8_t network, std::uint8_t machine) {
    return {net::Ip(net::Ip::V6{0x20, 0x01, 0x0D, 0xB8, 0, network, 0, 0, 0, 0, 0, 0, 0, 0, 0, machine}),
            1000};
}

struct Traffic : VirtualNetwork {
    /// Calls `send` on each tick of five seconds, and returns the Mbit/s that the relay forwards meanwhile.
    double mbit_forwarded(const std::function<void()>& send) {
        const std::uint64_t before = server->totals().bytes_forwarded;
        for (int tick = 0; tick < 150; ++tick) {
            send();
            step(Milliseconds{tick % 3 == 0 ? 34 : 33});
        }
        return static_cast<double>(server->totals().bytes_forwarded - before) * 8 / 5e6;
    }

    void send_to_every_friend(int datagrams) {
        for (RelayFriend& guest : friends) {
            for (int count = 0; count < datagrams; ++count) {
                hosts.front()->forward(guest->session(), full_datagram);
            }
        }
    }

    Bytes full_datagram = Bytes(relay::max_payload);
};

TEST_CASE_FIXTURE(VirtualNetwork, "with a list of allowed hosts, no other may register") {
    restart({.allowed = {room_name(1), room_name(2)}});
    CHECK(add_host(place(10), 2)->status() == Status::ready);
    CHECK(add_host(place(11), 3)->status() == Status::not_allowed);
    CHECK(add_friend(place(20), 3)->status() == Status::not_registered);
}

TEST_CASE_FIXTURE(VirtualNetwork, "hosts are limited in all and at each address, and those within stay") {
    restart({.hosts = 2, .hosts_per_address = 1});
    RelayHost& first = add_host(place(10), 1);
    CHECK(add_host(place(10, 1001), 2)->status() == Status::full);
    hosts.pop_back();
    CHECK(add_host(place(11), 3)->status() == Status::ready);
    RelayHost& waiting = add_host(place(12), 4);
    run_for(40s);
    CHECK(first->status() == Status::ready);
    CHECK(waiting->status() == Status::full);

    first->leave();
    deliver();
    hosts.pop_front();
    run_for(2s);
    CHECK(waiting->status() == Status::ready);
}

TEST_CASE_FIXTURE(VirtualNetwork, "sessions are limited in all, for each host and at each address") {
    restart({.sessions = 3, .sessions_per_host = 2, .sessions_per_address = 1});
    add_host(place(10), 1);
    add_host(place(11), 2);
    CHECK(add_friend(place(20), 1)->status() == Status::ready);
    CHECK(add_friend(place(20, 1001), 1)->status() == Status::full);
    CHECK(add_friend(place(21), 1)->status() == Status::ready);
    CHECK(add_friend(place(22), 1)->status() == Status::full);
    CHECK(add_friend(place(23), 2)->status() == Status::ready);
    CHECK(add_friend(place(24), 2)->status() == Status::full);
}

TEST_CASE_FIXTURE(VirtualNetwork, "a friend can move on a full relay, and its old address is then free") {
    restart({.sessions = 2, .sessions_per_address = 1});
    RelayHost& host = add_host(place(10));
    RelayFriend& mover = add_friend(place(20));
    RelayFriend& other = add_friend(place(21));
    const auto can_move = [&](RelayFriend& guest, const net::Address& address) {
        guest.address = address;
        guest->refresh(now);
        run_for(1s);
        return talk(host, guest);
    };
    CHECK(can_move(mover, place(20, 1001)));
    CHECK_FALSE(can_move(mover, place(21, 1001)));
    CHECK(can_move(mover, place(22)));
    CHECK(can_move(other, place(20)));
}

TEST_CASE_FIXTURE(VirtualNetwork, "an IPv6 network counts as one address") {
    restart({.sessions_per_address = 1});
    RelayHost& host = add_host(place(10));
    CHECK(talk(host, add_friend(ipv6_place(1, 1))));
    CHECK(add_friend(ipv6_place(1, 2))->status() == Status::full);
    CHECK(add_friend(ipv6_place(2, 1))->status() == Status::ready);
}

TEST_CASE_FIXTURE(VirtualNetwork, "retired secrets can take only half of a host's sessions") {
    restart({.sessions_per_host = 4});
    const net::Secret newer{{4}};
    add_host(place(10))->set_secrets(std::array{newer, invite_secret});
    RelayFriend& first = add_friend(place(20));
    CHECK(add_friend(place(21))->status() == Status::ready);
    RelayFriend& third = add_friend(place(22));
    CHECK(third->status() == Status::full);
    CHECK(add_friend(place(23), 1, {newer})->status() == Status::ready);
    first->leave();
    run_for(1s);
    CHECK(third->status() == Status::ready);
}

TEST_CASE_FIXTURE(VirtualNetwork,
                  "one address's flood of requests is not passed on, and shuts out no other") {
    RelayHost& host = add_host(place(10));
    // The flood comes from the host's own machine, which must not cost the host its renewals.
    const net::Address flooder = place(10, 2000);
    const relay::Token token{66};
    std::size_t knocks = 0;
    for (int second = 0; second < 10; ++second) {
        now += 1s;
        const relay::Dial dial{cookie_for(flooder, token), room_name(1)};
        for (int count = 0; count < 100; ++count) {
            knocks += ask(flooder, {token, dial}).at(0).to == host.address ? 1 : 0;
        }
        step({});
        CHECK(host->status() == Status::ready);
    }
    CHECK(knocks == 64 + 9 * 5);
    // Two addresses share an allowance once in 65,536 runs, so either of two friends will do.
    CHECK((talk(host, add_friend(place(20))) || talk(host, add_friend(place(21)))));
}

TEST_CASE_FIXTURE(Traffic, "the default limits carry the largest horde to eight players") {
    add_host(place(10));
    for (int number = 0; number < 8; ++number) {
        add_friend(place(20 + number));
    }
    CHECK(mbit_forwarded([&] { send_to_every_friend(11); }) > 8 * 3.1);
    CHECK(server->totals().over_rate == 0);
}

TEST_CASE_FIXTURE(Traffic, "traffic is held to the rate of a session, of a host and of the relay") {
    const auto rate_under = [&](const relay_server::Limits& limits) {
        hosts.clear();
        friends.clear();
        restart(limits);
        add_host(place(10));
        add_friend(place(20));
        add_friend(place(21));
        return mbit_forwarded([&] { send_to_every_friend(8); });
    };
    // The first burst adds a quarter of a second to the five.
    CHECK(rate_under({.session_mbit = 1}) == doctest::Approx(2 * 1.05).epsilon(0.01));
    CHECK(rate_under({.host_mbit = 1}) == doctest::Approx(1.05).epsilon(0.01));
    CHECK(rate_under({.total_mbit = 3}) == doctest::Approx(3 * 1.05).epsilon(0.01));
}

TEST_CASE_FIXTURE(Traffic,
                  "a friend's flood of small datagrams is limited, and takes nothing from the host's") {
    restart({.session_mbit = 1, .host_mbit = 1});
    const RelayHost& host = add_host(place(10));
    RelayFriend& guest = add_friend(place(20));
    mbit_forwarded([&] {
        for (int count = 0; count < 20; ++count) {
            guest->forward(Bytes{1});
        }
        send_to_every_friend(3);
    });
    CHECK(static_cast<double>(host.payloads.size()) ==
          doctest::Approx(5.25 * 250'000 / 8 / 256).epsilon(0.02));
    CHECK(guest.payloads.size() == 3 * 150);
}

} // namespace
} // namespace skerry::test
