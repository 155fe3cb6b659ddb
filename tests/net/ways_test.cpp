#include "server/relay_server/relay.hpp"
#include "shared/net/connection.hpp"
#include "tests/harness/relay.hpp"
#include "tests/harness/scripted_server.hpp"
#include "tests/harness/udp_socket.hpp"
#include "tests/support/process.hpp"

#include <doctest/doctest.h>

namespace skerry::net {
namespace {

Endpoint front_of(const test::Relay& link) {
    return parse_invite(link.invite())->endpoints.front();
}

/// A server, a real relay and a client on loopback. The clock moves by a step with each poll.
struct WaysFixture {
    test::ScriptedServer server;
    const test::UdpSocket deaf;
    const platform::UdpSocket relay_socket = std::move(*platform::UdpSocket::open({{127, 0, 0, 1}, 0}));
    std::optional<relay_server::Relay> rendezvous;
    const Endpoint relay_endpoint{"127.0.0.1", relay_socket.address().port};
    Time now;
    std::optional<Connection> connection;
    std::vector<Message> inbox;

    WaysFixture() { start_relay(); }

    void start_relay() {
        rendezvous.emplace(relay_server::Limits{}, [this](const relay_server::Peer& to, ByteView datagram) {
            REQUIRE_FALSE(relay_socket.send(to.address, datagram));
        });
    }

    bool until(const std::function<bool()>& condition) {
        return test::eventually([&] {
            now += Milliseconds(5);
            if (connection) {
                std::ranges::move(connection->poll(now), std::back_inserter(inbox));
            }
            std::array<std::uint8_t, relay::max_datagram> buffer{};
            while (const auto received = relay_socket.receive(buffer)) {
                if (rendezvous) {
                    rendezvous->receive({received->from}, ByteView(buffer).first(received->size), now);
                }
            }
            if (server.proven) {
                server.say(Channel::unsequenced, {});
            }
            server.service(now);
            return condition();
        });
    }

    void register_at(const Endpoint& endpoint) {
        RouteSocket& routes = server.transport.routes();
        routes.register_with({*numeric_address(endpoint)}, server.identity);
        routes.registration()->set_secrets({&server.secret, 1});
        REQUIRE(until([&] { return routes.registration()->status() == relay::Status::ready; }));
    }

    void dial(std::vector<Endpoint> endpoints, std::optional<Endpoint> through = {}) {
        connection.emplace(
            JoinRequest{{std::move(endpoints), server.secret, server.invite().server, std::move(through)}},
            now);
    }

    bool comes_to_use(const std::function<bool(const Way&)>& wanted) {
        return until([&] {
                   return connection->ending() || (connection->way() && wanted(*connection->way()));
               }) &&
               connection->joined();
    }
    bool comes_to_use(WayKind kind) {
        return comes_to_use([kind](const Way& way) { return way.kind == kind; });
    }

    /// Checks that the first handshake still carries messages of several datagrams, both ways.
    void check_still_connected() {
        const Bytes large(3 * max_datagram, static_cast<std::uint8_t>(inbox.size()));
        inbox.clear();
        server.heard.clear();
        connection->send(Channel::reliable, large);
        server.say(Channel::reliable, large);
        CHECK(until([&] {
            return connection->ending() || (std::ranges::count(server.heard, large) == 1 &&
                                            std::ranges::count(inbox, large, &Message::bytes) == 1);
        }));
        CHECK(connection->joined());
        CHECK(server.admissions == 1);
    }

    ConnectionEnd ending() {
        REQUIRE(until([&] { return connection->ending().has_value(); }));
        return *connection->ending();
    }
};

TEST_CASE_FIXTURE(WaysFixture, "a connection moves to another way when its own dies, with no new handshake") {
    test::Relay first(server.invite().text());
    test::Relay second(server.invite().text());
    dial({front_of(first), front_of(second)});
    REQUIRE(comes_to_use(WayKind::loopback));
    const Address dying = connection->way()->address;
    (dying.port == front_of(first).port ? first : second).black_out(true);
    REQUIRE(comes_to_use([&](const Way& way) { return way.address != dying; }));
    check_still_connected();
}

TEST_CASE_FIXTURE(WaysFixture,
                  "a server follows a client whose address changes, and old probes cannot undo that") {
    test::Relay link(server.invite().text());
    link.record();
    dial({front_of(link)});
    REQUIRE(comes_to_use(WayKind::loopback));
    const Address before = server.transport.address_of(server.peer);
    link.change_source_ports();
    check_still_connected();
    const Address after = server.transport.address_of(server.peer);
    CHECK(after != before);

    int replayed = 0;
    for (const test::Datagram& datagram : link.recorded()) {
        if (datagram.to_server && datagram.bytes[0] == 'P') {
            deaf.send(server.endpoint().port, datagram.bytes);
            ++replayed;
        }
    }
    CHECK(replayed >= 2);
    check_still_connected();
    CHECK(server.transport.address_of(server.peer) == after);
}

TEST_CASE_FIXTURE(WaysFixture,
                  "a host that cannot be punched to is joined through the relay, across its restart") {
    // The host's end of this link sends only to the relay, as a symmetric NAT would.
    const test::Relay nat(Invite{{relay_endpoint}, {}}.text());
    register_at(front_of(nat));
    dial({{"127.0.0.1", deaf.port()}}, relay_endpoint);
    REQUIRE(comes_to_use(WayKind::relayed));
    check_still_connected();
    CHECK(rendezvous->totals().bytes_forwarded > 6 * max_datagram);
    // The friend is known by the address that the relay saw, and not by the relay's.
    CHECK(server.transport.address_of(server.peer).port == deaf.receive()->from_port);

    start_relay();
    check_still_connected();
    connection.reset();
    CHECK(until([&] { return rendezvous->totals().sessions == 0; }));
}

TEST_CASE_FIXTURE(WaysFixture, "an introduction leads to a direct way, which outlives the relay") {
    register_at(relay_endpoint);
    dial({{"127.0.0.1", deaf.port()}}, relay_endpoint);
    REQUIRE(comes_to_use(WayKind::punched));
    CHECK(connection->way()->address == server.transport.local_address());
    rendezvous.reset();
    check_still_connected();
}

TEST_CASE_FIXTURE(WaysFixture, "a dead relay does not hold up a direct way") {
    rendezvous.reset();
    dial({server.endpoint()}, relay_endpoint);
    CHECK(test::eventually([&] {
        connection->poll(now);
        server.service(now);
        return connection->joined();
    }));
}

TEST_CASE_FIXTURE(WaysFixture,
                  "a quicker way that connects and then says nothing does not starve a slower one") {
    Transport mute = std::move(*Transport::listen({{127, 0, 0, 1}, 0}));
    const test::Relay slow(server.invite().text(), {.delay = Milliseconds(20)});
    dial({{"127.0.0.1", mute.local_address().port}, front_of(slow)});
    int connects = 0;
    REQUIRE(until([&] {
        mute.service(now, [&](const TransportEvent& event) {
            connects += event.kind == TransportEvent::Kind::connected ? 1 : 0;
        });
        return connection->joined() || connection->ending();
    }));
    CHECK(connects > 0);
    CHECK(connection->joined());
}

TEST_CASE_FIXTURE(WaysFixture, "a failure to join says what the relay answered") {
    std::string expected(relay::describe(relay::Status::not_registered));
    SUBCASE("the host is not there") {}
    SUBCASE("the host does not know the secret") {
        register_at(relay_endpoint);
        server.secret = Secret::random();
        expected = "wrong invite";
    }
    dial({{"127.0.0.1", deaf.port()}}, relay_endpoint);
    REQUIRE(until([&] { return now >= Time{} + std::chrono::seconds(1); }));
    now += std::chrono::seconds(8);
    CHECK_MESSAGE(test::contains(ending().message(), expected), ending().message());
}

} // namespace
} // namespace skerry::net
