#include "shared/core/random.hpp"
#include "tests/relay/virtual_network.hpp"

#include <doctest/doctest.h>

namespace skerry::test {
namespace {

using namespace std::chrono_literals;
using relay::Status;

struct OneSession : VirtualNetwork {
    RelayHost& host = add_host(place(10));
    RelayFriend& guest = add_friend(place(20));
};

TEST_CASE_FIXTURE(OneSession, "a host and a friend are each told where the other is") {
    CHECK(host->status() == Status::ready);
    CHECK(guest->status() == Status::ready);
    CHECK(host->seen_address() == host.address);
    REQUIRE(host.introductions.size() == 1);
    REQUIRE(guest.introductions.size() == 1);
    CHECK(host.introductions[0].address == guest.address);
    CHECK(host.introductions[0].session == guest->session());
    CHECK(guest.introductions[0].address == host.address);
}

TEST_CASE_FIXTURE(OneSession, "the largest datagram arrives whole, and only at its own session's friend") {
    const RelayFriend& other = add_friend(place(21));
    const Bytes payload(relay::max_payload, 7);
    host->forward(guest->session(), payload);
    guest->forward(payload);
    deliver();
    CHECK(guest.payloads == std::vector<Bytes>{payload});
    CHECK(host.payloads == std::vector<Bytes>{payload});
    CHECK(other.payloads.empty());
}

TEST_CASE_FIXTURE(OneSession, "no datagram holds the invite's secret") {
    for (const Datagram& datagram : log) {
        CHECK(std::ranges::search(datagram.bytes, invite_secret.bytes).empty());
    }
}

TEST_CASE_FIXTURE(OneSession,
                  "a caller without the secret gets no session, and is not told the host's address") {
    RelayFriend& stranger = add_friend(place(30), 1, {net::Secret{{9}}});
    CHECK(stranger->status() == Status::invite_refused);
    CHECK_FALSE(talk(host, stranger));
    CHECK(host.payloads.empty());
    CHECK(host.introductions.size() == 1);
    for (const Datagram& datagram : log) {
        CHECK((datagram.to != stranger.address ||
               std::ranges::search(datagram.bytes, host.address.ip.bytes()).empty()));
    }
}

TEST_CASE_FIXTURE(OneSession,
                  "after a rotation a retired secret still calls, and an open session outlives its secret") {
    const net::Secret newer{{4}};
    host->set_secrets(std::array{newer, invite_secret});
    CHECK(add_friend(place(21))->status() == Status::ready);

    host->set_secrets(std::array{newer});
    RelayFriend& late = add_friend(place(22));
    CHECK(late->status() == Status::invite_refused);
    guest->refresh(now);
    step({});
    CHECK(guest->status() == Status::invite_refused);
    CHECK(talk(host, guest));

    late->set_secrets({newer, invite_secret});
    run_for(1s);
    CHECK(talk(host, late));
    CHECK(add_friend(place(23), 1, {invite_secret, newer})->status() == Status::ready);
}

TEST_CASE_FIXTURE(OneSession, "a friend whose address changes keeps its session, and the host is told") {
    guest.address = place(40);
    CHECK_FALSE(talk(host, guest));
    step({});
    CHECK(talk(host, guest));
    CHECK(host.introductions.back().address == place(40));
    CHECK(server->totals().sessions == 1);
}

TEST_CASE_FIXTURE(OneSession,
                  "a host whose address changes keeps its sessions, and a refresh tells the friend") {
    host.address = place(41);
    CHECK_FALSE(talk(host, guest));
    step({});
    CHECK(talk(host, guest));
    guest->refresh(now);
    step({});
    CHECK(guest.introductions.back().address == place(41));
}

TEST_CASE_FIXTURE(OneSession, "a session comes back after the relay restarts, whichever end notices first") {
    restart({});
    CHECK_FALSE(talk(host, guest));
    step({});
    CHECK(talk(host, guest));

    restart({});
    guest->forward(Bytes{1});
    run_for(100ms);
    CHECK(guest->status() == Status::not_registered);
    run_for(7s);
    CHECK(talk(host, guest));
}

TEST_CASE_FIXTURE(OneSession, "a friend can tell a silent relay from a silent host and from an absent one") {
    is_lost = [&](const Datagram& datagram) { return datagram.from == host.address; };
    guest->refresh(now);
    run_for(3s);
    CHECK(guest->status() == Status::host_silent);
    run_for(31s);
    CHECK(guest->status() == Status::not_registered);
    CHECK(host->status() == Status::no_answer);
    server.reset();
    run_for(5s);
    CHECK(guest->status() == Status::no_answer);
}

TEST_CASE_FIXTURE(VirtualNetwork, "both ends report a relay of another version") {
    is_lost = [&](const Datagram& datagram) {
        if (datagram.to == relay_address) {
            post(relay_address, datagram.from,
                 encoded({relay::decode(datagram.bytes)->token, relay::WrongVersion{}, 2}));
        }
        return datagram.to == relay_address;
    };
    RelayHost& host = add_host(place(10));
    RelayFriend& guest = add_friend(place(20));
    run_for(10s);
    CHECK(host->status() == Status::wrong_version);
    CHECK(guest->status() == Status::wrong_version);
}

TEST_CASE_FIXTURE(VirtualNetwork, "an end that gets no answer slows to one hello in two seconds") {
    server.reset();
    add_host(place(10));
    run_for(10s);
    const std::size_t before = log.size();
    run_for(20s);
    CHECK(log.size() - before == 10);
}

TEST_CASE_FIXTURE(VirtualNetwork, "every friend gets a session through a link that loses a fifth") {
    Random random{1};
    is_lost = [&](const Datagram&) { return random.below(5) == 0; };
    add_host(place(10));
    for (int number = 0; number < 10; ++number) {
        add_friend(place(20 + number));
    }
    run_for(25s);
    for (RelayFriend& guest : friends) {
        CHECK(guest->status() == Status::ready);
    }
}

TEST_CASE_FIXTURE(VirtualNetwork, "a host uses the relay's second address only while its first is silent") {
    is_lost = [&](const Datagram& datagram) {
        return datagram.to == relay_address && datagram.from == place(10);
    };
    RelayHost& host = add_host(place(10), 1, {relay_address, second_relay_address});
    run_for(1s);
    CHECK(host->relay_address() == second_relay_address);
    RelayFriend& guest = add_friend(place(20));
    CHECK(talk(host, guest));

    is_lost = [](const Datagram&) { return false; };
    run_for(5s);
    CHECK(host->relay_address() == relay_address);
    CHECK(talk(host, guest));
}

TEST_CASE_FIXTURE(OneSession, "an end that leaves frees its place at once") {
    add_friend(place(21))->leave();
    deliver();
    CHECK(server->totals().sessions == 1);
    host->leave();
    deliver();
    CHECK(server->totals().hosts == 0);
    CHECK(server->totals().sessions == 0);
}

TEST_CASE_FIXTURE(OneSession, "a session ends when either direction is idle, and lasts while both are used") {
    const auto sessions_after = [&](bool host_sends, bool friend_sends) {
        guest->refresh(now);
        step({});
        for (int second = 0; second < 30; ++second) {
            REQUIRE(server->totals().sessions == 1);
            if (host_sends) {
                host->forward(guest->session(), Bytes{1});
            }
            if (friend_sends) {
                guest->forward(Bytes{1});
            }
            deliver();
            step(1s);
        }
        return server->totals().sessions;
    };
    CHECK(sessions_after(true, true) == 1);
    CHECK(sessions_after(true, false) == 0);
    CHECK(sessions_after(false, true) == 0);
    CHECK(server->totals().hosts == 1);
}

} // namespace
} // namespace skerry::test
