#include "shared/net/connection.hpp"
#include "shared/net/secure/control_messages.hpp"
#include "shared/net/secure/server_pin.hpp"
#include "tests/harness/relay.hpp"
#include "tests/harness/scripted_server.hpp"
#include "tests/harness/udp_socket.hpp"
#include "tests/support/process.hpp"

#include <doctest/doctest.h>

#include <set>

namespace skerry::net {
namespace {

/// The connection's clock moves only when a test moves it.
struct ConnectionFixture {
    test::ScriptedServer server;
    test::ScriptedServer other_server;
    const test::UdpSocket deaf;
    const test::TempDir profile;
    Time now;
    Milliseconds step{}; ///< How far each poll moves it.
    std::optional<Connection> connection;
    std::vector<Message> inbox;

    void dial(std::vector<Endpoint> endpoints) {
        connection.emplace(JoinRequest{{std::move(endpoints), server.secret}}, now);
    }

    /// Starts a new connection from the stored profile, as a program that has just started would.
    void dial_with_profile(const Invite& invite) {
        connection.reset();
        step = Milliseconds(2);
        connection.emplace(JoinRequest{.invite = invite, .name = "Ada", .profile = profile.path()}, now);
    }

    void hear_of_rotation() {
        server.rotate();
        REQUIRE(until([&] { return connection->pin()->secret() == server.secret; }));
    }

    std::filesystem::path pin_file() const {
        return std::filesystem::directory_iterator(profile / "servers")->path();
    }

    bool until(const std::function<bool()>& condition) {
        return test::eventually([&] {
            now += step;
            std::ranges::move(connection->poll(now), std::back_inserter(inbox));
            server.service();
            other_server.service();
            return condition();
        });
    }
    bool joins() {
        return until([&] { return connection->joined() || connection->ending(); }) && connection->joined();
    }
    ConnectionEnd ending() {
        REQUIRE(until([&] { return connection->ending().has_value(); }));
        return *connection->ending();
    }
};

/// The resolver refuses a label this long by itself, without asking any other machine.
std::string impossible_name() {
    return std::string(70, 'x') + ".invalid";
}

TEST_CASE_FIXTURE(ConnectionFixture, "a connection joins by name, and carries messages both ways") {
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

TEST_CASE_FIXTURE(ConnectionFixture,
                  "an alternate is reached past a lost name, a dead port and someone else's server") {
    dial({{impossible_name(), 1}, {"127.0.0.1", deaf.port()}, other_server.endpoint(), server.endpoint()});
    // The wrong server answers first.
    REQUIRE(test::eventually([&] {
        connection->poll(now);
        other_server.service();
        return other_server.handshake.has_value();
    }));
    CHECK(joins());
}

TEST_CASE_FIXTURE(ConnectionFixture, "a name that cannot be found says so at once") {
    dial({{impossible_name(), 7440}});
    CHECK(ending() == ConnectionEnd{EndReason::name_not_found, impossible_name()});
}

TEST_CASE_FIXTURE(ConnectionFixture, "no answer is declared when patience runs out, with a hint") {
    dial({{"127.0.0.1", deaf.port()}});
    connection->poll(now + Milliseconds(7900));
    CHECK_FALSE(connection->ending());
    now += Milliseconds(8000);
    CHECK(ending().reason == EndReason::no_answer);
    CHECK(test::contains(ending().message(), "UDP"));
    CHECK(test::contains(ending().message(), "port forwarding"));
}

TEST_CASE_FIXTURE(ConnectionFixture, "a refusal outranks another address's silence") {
    dial({{"127.0.0.1", deaf.port()}, other_server.endpoint()});
    REQUIRE(until([&] { return other_server.handshake && other_server.transport.peer_count() == 0; }));
    now += Milliseconds(8000);
    CHECK(ending().reason == EndReason::wrong_invite);
}

TEST_CASE_FIXTURE(ConnectionFixture, "a handshake that stalls is begun again") {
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

TEST_CASE_FIXTURE(ConnectionFixture, "once joined, only a sealed refusal counts") {
    dial({server.endpoint()});
    REQUIRE(joins());
    server.transport.send(server.peer, Channel::control, encode_refusal({EndReason::banned}));
    server.say(Channel::control, encode_refusal({EndReason::kicked, "afk\x1b"}));
    CHECK(ending() == ConnectionEnd{EndReason::kicked, "afk"});
}

TEST_CASE_FIXTURE(ConnectionFixture,
                  "an idle client keeps itself alive, and notices 3 s of silence by its own clock") {
    dial({server.endpoint()});
    REQUIRE(joins());
    now += Milliseconds(2900);
    CHECK(until([&] { return server.heard == std::vector<Bytes>{Bytes{}}; }));
    CHECK(connection->joined());
    now += Milliseconds(100);
    CHECK(ending().reason == EndReason::lost);
}

TEST_CASE_FIXTURE(ConnectionFixture, "a forged refusal does not end a join that the server would allow") {
    server.refusals_to_forge = 2;
    dial_with_profile(server.invite());
    CHECK(joins());
}

TEST_CASE_FIXTURE(ConnectionFixture,
                  "an unsealed refusal is reported once it is repeated, and only a sealed one is final") {
    server.refusals_to_forge = 3;
    dial_with_profile(server.invite());
    CHECK(ending().reason == EndReason::banned);
    CHECK(server.refusals_to_forge == 0);
    CHECK(connection->worth_retrying());

    server.refusals_to_forge = 1;
    dial_with_profile(server.invite());
    REQUIRE(joins());
    server.say(Channel::control, encode_refusal({EndReason::banned}));
    CHECK(ending().reason == EndReason::banned);
    CHECK_FALSE(connection->worth_retrying());
}

TEST_CASE_FIXTURE(ConnectionFixture, "one who has the secret and not the invite's key is sent no proof") {
    const Invite invite = server.invite();
    server.identity = Identity::fresh();
    dial_with_profile(invite);
    CHECK(ending().reason == EndReason::wrong_server);
    CHECK(test::contains(ending().message(), "ask for a new invite"));
    CHECK(server.proofs == 0);
    CHECK_FALSE(exists(profile / "servers"));
}

TEST_CASE_FIXTURE(
    ConnectionFixture,
    "a profile pins the key on first use, at any address, and says how to go on if it changes") {
    dial_with_profile(server.old_invite());
    REQUIRE(joins());
    other_server.secret = server.secret;
    for (const Invite& invite : {other_server.old_invite(), other_server.invite()}) {
        dial_with_profile(invite);
        CHECK(ending().reason == EndReason::wrong_server);
        CHECK(test::contains(ending().message(), "rotate-invite"));
        CHECK(test::contains(without_invites(ending().message()), "remove " + pin_file().string()));
    }
    CHECK(other_server.proofs == 0);
    CHECK(status(pin_file()).permissions() ==
          (std::filesystem::perms::owner_read | std::filesystem::perms::owner_write));

    SUBCASE("the pin is removed") {
        remove(pin_file());
    }
    SUBCASE("the invite is rotated") {
        other_server.secret = Secret::random();
    }
    SUBCASE("it was the same server at another address") {
        other_server.identity = server.identity;
    }
    dial_with_profile(other_server.invite());
    CHECK(joins());
}

TEST_CASE_FIXTURE(ConnectionFixture, "worlds that take turns at one address each have a pin of their own") {
    for (int turn = 0; turn < 3; ++turn) {
        dial_with_profile(server.old_invite());
        CHECK(joins());
        std::swap(server.secret, other_server.secret);
        std::swap(server.identity, other_server.identity);
    }
}

TEST_CASE_FIXTURE(ConnectionFixture, "a server that does not know the secret is not pinned") {
    dial_with_profile({{other_server.endpoint()}, server.secret});
    CHECK(ending().reason == EndReason::wrong_invite);
    dial_with_profile(server.old_invite());
    CHECK(joins());
}

TEST_CASE_FIXTURE(ConnectionFixture,
                  "a profile keeps a new secret, and falls back on the invite's if the server has lost it") {
    const Invite saved = server.invite();
    dial_with_profile(saved);
    REQUIRE(joins());
    hear_of_rotation();
    hear_of_rotation();
    CHECK(inbox.size() == 1);
    dial_with_profile(saved);
    CHECK(joins());
    CHECK(server.proofs == 2);

    server.secret = saved.secret;
    dial_with_profile(saved);
    CHECK(joins());
}

TEST_CASE_FIXTURE(ConnectionFixture,
                  "a stored pin of version 1 is read, and a damaged one is named and left alone") {
    const Invite invite{{server.endpoint()}, {}};
    server.identity = Identity(Identity::Seed{});
    server.secret = {{1}};
    const std::string pin =
        "skerry-pin-1 c53e63da79ed4fa14d19e966597e2d568 010000000000000000000000000000001\n";
    test::write_file(profile / "servers/463be1d58a72e9618ea59884", pin);
    dial_with_profile(invite);
    CHECK(joins());

    test::write_file(pin_file(), pin.substr(0, 30));
    dial_with_profile(invite);
    CHECK(ending().reason == EndReason::bad_profile);
    CHECK(test::contains(ending().message(), pin_file().string()));
    CHECK(test::read_file(pin_file()) == pin.substr(0, 30));
}

TEST_CASE_FIXTURE(ConnectionFixture, "a pin that cannot be stored is a warning, and the game goes on") {
    test::write_file(profile / "servers", "in the way");
    dial_with_profile(server.invite());
    std::vector<std::string> warnings;
    REQUIRE(until([&] { return !(warnings = connection->take_warnings()).empty(); }));
    CHECK(test::contains(warnings.front(), (profile / "servers").string()));
    CHECK(connection->joined());
}

TEST_CASE("each ending has its own message, and only a failed path is worth retrying") {
    std::set<std::string> messages;
    for (std::size_t i = 0; i < count_of<EndReason>; ++i) {
        const ConnectionEnd ending{static_cast<EndReason>(i)};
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
