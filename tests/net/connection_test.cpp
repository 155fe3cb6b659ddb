#include "shared/net/connection.hpp"
#include "shared/net/control.hpp"
#include "shared/net/handshake.hpp"
#include "shared/net/transport.hpp"
#include "tests/harness/relay.hpp"
#include "tests/harness/udp_socket.hpp"
#include "tests/support/process.hpp"

#include <doctest/doctest.h>

#include <set>

namespace skerry::net {
namespace {

/// Admits one client with the secret, and then sends only what a test tells it to.
struct ScriptedServer {
    Transport transport = std::move(*Transport::listen({{127, 0, 0, 1}, 0}));
    const Secret secret = Secret::random();
    Identity identity = Identity::fresh();
    PeerId peer{};
    std::optional<ServerHandshake> handshake;
    std::optional<Seal> seal;
    std::vector<Bytes> heard;

    Endpoint endpoint() const { return {"127.0.0.1", transport.local_address().port}; }
    void say(Channel channel, ByteView message) {
        transport.send(peer, channel, seal->seal(channel, message));
    }

    void service() {
        transport.service({}, [this](const TransportEvent& event) {
            if (event.kind == TransportEvent::Kind::connected) {
                peer = event.peer;
                handshake.reset();
                seal.reset();
            } else if (event.kind == TransportEvent::Kind::received && event.peer == peer) {
                receive(event);
            }
        });
    }

    void receive(const TransportEvent& event) {
        if (seal) {
            heard.push_back(*seal->open(event.channel, event.bytes));
        } else if (!handshake) {
            transport.send(peer, Channel::control,
                           handshake.emplace(*ServerHandshake::greet(event.bytes, identity)).challenge());
        } else if (const auto proven = handshake->check(event.bytes, {&secret, 1})) {
            seal = proven->seal;
            transport.trust(peer);
            say(Channel::reliable, Bytes{1});
        } else {
            transport.send(peer, Channel::control, encode_refusal(proven.error()));
        }
    }
};

/// The connection's clock moves only when a test moves it.
struct Dialling {
    ScriptedServer server;
    ScriptedServer other_server;
    const test::UdpSocket deaf;
    Time now;
    std::optional<Connection> connection;
    std::vector<Message> inbox;

    void dial(std::vector<Endpoint> endpoints) {
        connection.emplace(JoinRequest{{std::move(endpoints), server.secret}}, now);
    }

    bool until(const std::function<bool()>& condition) {
        return test::eventually([&] {
            std::ranges::move(connection->poll(now), std::back_inserter(inbox));
            server.service();
            other_server.service();
            return condition();
        });
    }
    bool joins() {
        return until([&] { return connection->joined() || connection->ending(); }) && connection->joined();
    }
    Ending ending() {
        REQUIRE(until([&] { return connection->ending().has_value(); }));
        return *connection->ending();
    }
};

/// The resolver refuses a label this long by itself, without asking any other machine.
const std::string impossible_name = std::string(70, 'x') + ".invalid";

TEST_CASE_FIXTURE(Dialling, "a connection joins by name, and carries messages both ways") {
    dial({{"localhost", server.endpoint().port}});
    REQUIRE(joins());
    connection->send(Channel::reliable, Bytes{5, 6});
    server.say(Channel::unsequenced, Bytes(max_unsequenced_message));
    REQUIRE(until([&] { return inbox.size() == 2 && !server.heard.empty(); }));
    CHECK(server.heard == std::vector<Bytes>{Bytes{5, 6}});
    CHECK(inbox[1].channel == Channel::unsequenced);
    CHECK(reinterpret_cast<std::uintptr_t>(inbox[1].bytes.data()) % alignof(std::max_align_t) == 0);
    CHECK(connection->statistics().bytes_received > max_unsequenced_message);
    CHECK(connection->statistics().unsequenced_received == 1);
}

TEST_CASE_FIXTURE(Dialling,
                  "an alternate is reached past a lost name, a dead port and someone else's server") {
    dial({{impossible_name, 1}, {"127.0.0.1", deaf.port()}, other_server.endpoint(), server.endpoint()});
    // The wrong server answers first.
    REQUIRE(test::eventually([&] {
        connection->poll(now);
        other_server.service();
        return other_server.handshake.has_value();
    }));
    CHECK(joins());
}

TEST_CASE_FIXTURE(Dialling, "a name that cannot be found says so at once") {
    dial({{impossible_name, 7440}});
    CHECK(ending() == Ending{EndReason::name_not_found, impossible_name});
}

TEST_CASE_FIXTURE(Dialling, "no answer is declared when patience runs out, with a hint") {
    dial({{"127.0.0.1", deaf.port()}});
    connection->poll(now + Milliseconds(7900));
    CHECK_FALSE(connection->ending());
    now += Milliseconds(8000);
    CHECK(ending().reason == EndReason::no_answer);
    CHECK(test::contains(ending().message(), "UDP"));
    CHECK(test::contains(ending().message(), "port forwarding"));
}

TEST_CASE_FIXTURE(Dialling, "a refusal outranks another address's silence") {
    dial({{"127.0.0.1", deaf.port()}, other_server.endpoint()});
    REQUIRE(until([&] { return other_server.handshake && other_server.transport.peer_count() == 0; }));
    now += Milliseconds(8000);
    CHECK(ending().reason == EndReason::wrong_invite);
}

TEST_CASE_FIXTURE(Dialling, "a handshake that stalls is begun again") {
    test::Relay relay(Invite{{server.endpoint()}, {}}.text());
    dial(parse_invite(relay.invite())->endpoints);
    REQUIRE(until([&] { return server.handshake.has_value(); }));
    relay.change_source_ports();
    server.transport.drop(server.peer);
    CHECK(until([&] {
        now += connection->joined() ? Milliseconds() : Milliseconds(10);
        return connection->joined();
    }));
}

TEST_CASE_FIXTURE(Dialling, "once joined, only a sealed refusal counts") {
    dial({server.endpoint()});
    REQUIRE(joins());
    server.transport.send(server.peer, Channel::control, encode_refusal({EndReason::banned}));
    server.say(Channel::control, encode_refusal({EndReason::kicked, "afk\x1b"}));
    CHECK(ending() == Ending{EndReason::kicked, "afk"});
}

TEST_CASE_FIXTURE(Dialling,
                  "an idle client keeps itself alive, and notices 3 s of silence by its own clock") {
    dial({server.endpoint()});
    REQUIRE(joins());
    now += Milliseconds(2900);
    CHECK(until([&] { return server.heard == std::vector<Bytes>{Bytes{}}; }));
    CHECK(connection->joined());
    now += Milliseconds(100);
    CHECK(ending().reason == EndReason::lost);
}

TEST_CASE("each ending has its own message, and only a failed path is worth retrying") {
    std::set<std::string> messages;
    for (std::size_t i = 0; i < count_of<EndReason>; ++i) {
        const Ending ending{static_cast<EndReason>(i)};
        messages.insert(ending.message());
        if (ending.reason <= EndReason::over_limit || ending.reason == EndReason::wrong_server) {
            CHECK(ending.exit_status() == 3);
            CHECK_FALSE(ending.worth_retrying());
        } else if (ending.reason == EndReason::bad_profile) {
            CHECK(ending.exit_status() == 2);
        } else {
            CHECK(ending.exit_status() == (ending.reason == EndReason::quit ? 0 : 4));
        }
    }
    CHECK(messages.size() == count_of<EndReason>);
}

} // namespace
} // namespace skerry::net
