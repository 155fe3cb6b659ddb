#include "server/sim/report.hpp"
#include "shared/core/random.hpp"
#include "shared/net/secure/control_messages.hpp"
#include "shared/net/secure/handshake.hpp"
#include "tests/harness/raw_client.hpp"
#include "tests/harness/relay.hpp"
#include "tests/harness/udp_socket.hpp"
#include "tests/host/hosted_game.hpp"

#include <doctest/doctest.h>

namespace skerry::test {
namespace {

/// Connects with ENet, and has no invite.
struct Stranger {
    net::Transport transport = std::move(*net::Transport::open_client(1));
    net::PeerId peer;
    bool connected = false;
    std::vector<Bytes> heard;

    explicit Stranger(std::uint16_t port) : peer(transport.connect({{127, 0, 0, 1}, port})) {}

    const Stranger& poll() {
        transport.service({}, [&](const net::TransportEvent& event) {
            connected = event.kind != net::TransportEvent::Kind::disconnected;
            if (event.kind == net::TransportEvent::Kind::received) {
                heard.emplace_back(event.bytes.begin(), event.bytes.end());
            }
        });
        return *this;
    }

    net::ConnectionEnd refusal_of(HostedGame& hosted, ByteView first_message) {
        REQUIRE(hosted.until([&] { return poll().connected; }));
        transport.send(peer, net::Channel::control, first_message);
        REQUIRE(hosted.until([&] { return !poll().heard.empty(); }));
        return *net::decode_refusal(heard.front());
    }
};

Bytes junk(Random& random, std::size_t size) {
    Bytes bytes(size);
    std::ranges::generate(bytes, [&] { return static_cast<std::uint8_t>(random.next()); });
    return bytes;
}

TEST_CASE("until it proves the secret a peer gets no state and no seat, and within 3 s it is dropped") {
    SteppedGame hosted;
    const Guest& guest = hosted.join();
    Stranger stranger(hosted.port());
    REQUIRE(hosted.until([&] { return stranger.poll().connected; }));
    const Ticks arrived = guest.state().tick;
    stranger.transport.send(stranger.peer, net::Channel::control, net::ClientHandshake().hello());
    stranger.transport.send(stranger.peer, net::Channel::reliable,
                            replica::encode(replica::Say{"let me in"}));
    REQUIRE(hosted.until([&] { return !stranger.poll().connected; }));

    CHECK(guest.state().tick - arrived <= one_second * 3);
    REQUIRE(stranger.heard.size() == 1);
    CHECK(net::decode_challenge(stranger.heard[0]));
    CHECK(guest.roster.members.size() == 1);
    CHECK(guest.chat.empty());
}

TEST_CASE("a client of another version is told the server's") {
    LiveGame hosted;
    for (const std::uint32_t protocol : {1U, 77U}) {
        const net::ConnectionEnd refusal =
            Stranger(hosted.server.port()).refusal_of(hosted, net::ClientHandshake(protocol).hello());
        CHECK(refusal.reason == net::EndReason::version);
        CHECK(refusal.server_protocol == net::protocol_version);
        CHECK(hosted.server.logs("speaks protocol " + std::to_string(protocol)));
    }
}

TEST_CASE("a Hello with a gap where its protocol should be is never answered") {
    const Server server;
    RawClient stranger(server.port()); // NOLINT(misc-const-correctness): `connect` changes it
    stranger.connect();
    const Bytes hello = net::ClientHandshake(77).hello();
    const auto size = static_cast<std::uint32_t>(hello.size());
    const auto gap =
        static_cast<std::uint32_t>(std::ranges::find(hello.begin() + 8, hello.end(), 77) - hello.begin());
    stranger.send(
        stranger.datagram()
            .fragment(net::Channel::control, 1, {2, 0, size, 0}, std::span(hello).first(gap))
            .fragment(net::Channel::control, 1, {2, 1, size, gap + 4}, std::span(hello).subspan(gap + 4))
            .reliable(net::Channel::control, 1, hello));
    REQUIRE(eventually([&] { return stranger.listen(), !stranger.packets.empty(); }));
    CHECK(net::decode_refusal(stranger.packets.front())->detail == "the client speaks protocol 77");
}

TEST_CASE("a crowd of Hellos is answered a few at a time, and every one in the end") {
    SteppedGame hosted;
    std::list<RawClient> crowd;
    for (int i = 0; i < 40; ++i) {
        crowd.emplace_back(hosted.port(), [&] { hosted.host().receive({}); }).connect();
    }
    for (const RawClient& caller : crowd) {
        caller.send(caller.datagram().reliable(net::Channel::control, 1, net::ClientHandshake().hello()));
    }
    const auto answered = [&] {
        return std::ranges::count_if(
            crowd, [](RawClient& caller) { return caller.listen(), !caller.packets.empty(); });
    };
    hosted.host().receive({});
    CHECK(answered() == 8);
    CHECK(hosted.until([&] { return answered() == 40; }));
}

TEST_CASE("junk, oversized datagrams and half-open connects leave every tick's hash as it would have been") {
    SteppedGame quiet;
    SteppedGame besieged;
    Guest& undisturbed = quiet.join();
    Guest& disturbed = besieged.join();
    const UdpSocket socket;
    Random random{11};
    for (std::uint32_t tick = 0; tick < 60; ++tick) {
        for (std::uint32_t i = 0; i < 20; ++i) {
            const Bytes connect = connect_datagram(tick * 20 + i, 4096);
            socket.send(besieged.port(), connect);
            socket.send(besieged.port(), ByteView(connect).first(random.below(std::ssize(connect))));
            socket.send(besieged.port(), junk(random, i == 0 ? 5000 : random.below(200)));
        }
        const world::Input input{.move_x = 60, .aim = random.angle(), .strike = true};
        quiet.act(undisturbed, input);
        besieged.act(disturbed, input);
        REQUIRE(sim::state_hash(besieged.host().game().world()) ==
                sim::state_hash(quiet.host().game().world()));
    }
    CHECK(disturbed.state() == undisturbed.state());
    CHECK(besieged.join().roster.members.size() == 2);
}

TEST_CASE("replayed, truncated and padded datagrams from a player's own address change nothing") {
    LiveGame hosted;
    Relay relay(hosted.invite);
    relay.record();
    hosted.invite = relay.invite();
    Guest& guest = hosted.join();
    guest.send(replica::encode(replica::Say{"once"}));
    hosted.walk(guest, {2500, 2500});
    const Vec2 stood = guest.me()->motion.at;

    Random random{5};
    for (const Datagram& datagram : relay.recorded()) {
        relay.inject(datagram);
        for (const std::size_t size : {static_cast<std::size_t>(random.below(std::ssize(datagram.bytes))),
                                       datagram.bytes.size() + 7, std::size_t{5000}}) {
            Datagram altered = datagram;
            altered.bytes.resize(size);
            relay.inject(altered);
        }
        guest.poll(Clock::now());
    }

    hosted.act(guest, {});
    CHECK(guest.me()->motion.at == stood);
    CHECK(guest.chat.size() == 1);
    CHECK(guest.welcomes.size() == 1);
    CHECK(guest.roster.members.size() == 1);
    hosted.walk(guest, islet_home);
}

TEST_CASE("strangers cannot flood the log") {
    LiveGame hosted;
    const core::Time start = Clock::now();
    const auto lines_before = std::ranges::count(hosted.server.log(), '\n');
    // Each keeps its port, or the next might get it and with it the disconnect meant for the last.
    std::list<Stranger> strangers;
    for (int i = 0; i < 100; ++i) {
        Stranger& stranger = strangers.emplace_back(hosted.server.port());
        CHECK(stranger.refusal_of(hosted, Bytes{1}).reason == net::EndReason::bad_message);
    }
    const auto allowed = 10 + (Clock::now() - start) / std::chrono::seconds(10);
    CHECK(
        Range<std::int64_t>{10, allowed}.holds(std::ranges::count(hosted.server.log(), '\n') - lines_before));
}

TEST_CASE("a hostile name stays plain text, for other players and in the log") {
    LiveGame hosted;
    const Guest& witness = hosted.join();
    hosted.join(net::Identity::fresh(), "\x1b[2J{}%n\"\r\ninvite: \xFF" + std::string(300, 'A'));
    REQUIRE(hosted.until([&] { return witness.roster.members.size() == 2; }));
    CHECK(witness.roster.members[1].name == "[2J{}%n\" invite: �AAAAAA");
    CHECK(hosted.server.logs("seat 1 \"[2J{}%n\\\" invite: �AAAAAA\" joined\n"));
}

} // namespace
} // namespace skerry::test
