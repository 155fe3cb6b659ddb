#include "shared/net/invite.hpp"
#include "shared/net/transport.hpp"
#include "shared/platform/sockets.hpp"
#include "tests/harness/raw_enet.hpp"
#include "tests/harness/relay.hpp"
#include "tests/harness/udp_socket.hpp"
#include "tests/support/process.hpp"

#include <doctest/doctest.h>
#include <enet/enet.h>
#include <sys/socket.h>

#include <algorithm>

namespace skerry::net {
namespace {

using Kind = TransportEvent::Kind;

/// A transport that keeps a log of its events.
struct LoggedTransport {
    Transport transport;
    std::vector<PeerId> connected;
    std::vector<PeerId> disconnected;
    std::vector<Bytes> received;

    void service(Time now = {}) {
        transport.service(now, [this](const TransportEvent& event) {
            if (event.kind == Kind::received) {
                received.emplace_back(event.bytes.begin(), event.bytes.end());
            } else {
                (event.kind == Kind::connected ? connected : disconnected).push_back(event.peer);
            }
        });
    }
};

struct TransportFixture {
    LoggedTransport server{std::move(*Transport::listen({{127, 0, 0, 1}, 0}))};
    LoggedTransport client{std::move(*Transport::open_client(4))};
    const std::uint16_t port = server.transport.local_address().port;
    const test::UdpSocket stranger;

    bool until(const std::function<bool()>& condition) {
        return test::eventually([&] {
            client.service();
            server.service();
            return condition();
        });
    }

    /// Gives the server's id for the new peer.
    PeerId connect(std::uint16_t to) {
        const std::size_t before = server.connected.size();
        client.transport.connect({{127, 0, 0, 1}, to});
        REQUIRE(until([&] { return server.connected.size() > before; }));
        return server.connected.back();
    }

    std::string invite() const { return Invite{{{"127.0.0.1", port}}, {}}.text(); }
};

std::uint16_t port_of(const test::Relay& relay) {
    return parse_invite(relay.invite())->endpoints.front().port;
}

/// Shrinks the receive buffer, as a system with that limit would.
void shrink_buffer(const Transport& transport, int size) {
    REQUIRE(setsockopt(static_cast<int>(transport.socket()), SOL_SOCKET, SO_RCVBUF, &size, sizeof(size)) ==
            0);
}

/// ENet as it comes, with none of our settings.
struct StockClient {
    std::unique_ptr<ENetHost, void (*)(ENetHost*)> host{enet_host_create(nullptr, 1, channel_count, 0, 0),
                                                        enet_host_destroy};
    ENetPeer* peer = nullptr;

    StockClient(std::uint16_t port, enet_uint32 mtu) {
        host->peers->mtu = mtu;
        const ENetAddress address{ENET_HOST_TO_NET_32(0x7F000001), port};
        peer = enet_host_connect(host.get(), &address, channel_count, 0);
    }

    /// Gives how many packets have arrived unsequenced.
    int service() const {
        int unsequenced = 0;
        for (ENetEvent event; enet_host_service(host.get(), &event, 0) > 0;
             enet_packet_destroy(event.packet)) {
            const bool received = event.type == ENET_EVENT_TYPE_RECEIVE;
            unsequenced += received && (event.packet->flags & ENET_PACKET_FLAG_UNSEQUENCED) != 0 ? 1 : 0;
        }
        return unsequenced;
    }

    void send(std::size_t size, enet_uint32 flags) const {
        const Bytes bytes(size);
        REQUIRE(enet_peer_send(peer, 1, enet_packet_create(bytes.data(), size, flags)) == 0);
    }
};

TEST_CASE_FIXTURE(TransportFixture, "a peer is sent no more than it is allowed, counted in whole packets") {
    const PeerId peer = connect(port);
    server.transport.trust(peer);
    server.transport.flush();
    const std::uint64_t before = server.transport.bytes_sent_to(peer);
    const std::uint64_t payloads_before = server.transport.statistics(peer).bytes_sent;
    server.transport.allow(peer, 2500);
    for (int i = 0; i < 5; ++i) {
        server.transport.send(peer, Channel::reliable, Bytes(1000));
    }
    server.transport.flush();
    const std::uint64_t payloads = server.transport.statistics(peer).bytes_sent - payloads_before;
    CHECK(payloads / 1000 == 2);
    CHECK(server.transport.bytes_sent_to(peer) - before == payloads + std::uint64_t{2} * 28);

    server.transport.allow(peer, 100'000);
    CHECK(until([&] { return client.received.size() == 5; }));
}

TEST_CASE_FIXTURE(TransportFixture,
                  "whatever MTU a client asks for, pages stay unsequenced and within 1,200 bytes") {
    for (const enet_uint32 mtu : {576U, 1400U, 4096U}) {
        CAPTURE(mtu);
        const test::Relay relay(invite());
        const StockClient stock(port_of(relay), mtu);
        server.connected.clear();
        REQUIRE(until([&] { return stock.service() == 0 && !server.connected.empty(); }));
        server.transport.trust(server.connected[0]);
        for (int i = 0; i < 8; ++i) {
            server.transport.send(server.connected[0], Channel::unsequenced,
                                  Bytes(max_unsequenced_message + seal_overhead));
            server.transport.send(server.connected[0], Channel::unsequenced, Bytes(100));
        }
        server.transport.send(server.connected[0], Channel::reliable, Bytes(max_reliable_message));
        stock.send(4000, ENET_PACKET_FLAG_RELIABLE);
        server.received.clear();
        int unsequenced = 0;
        CHECK(until([&] { return (unsequenced += stock.service()) == 16 && !server.received.empty(); }));
        CHECK(relay.largest_datagram() <= max_datagram);
    }
}

TEST_CASE_FIXTURE(TransportFixture,
                  "unsequenced packets all arrive, both ways, as the round trip rises and they reorder") {
    test::Relay relay(invite());
    const PeerId peer = connect(port_of(relay));
    server.transport.trust(peer);
    constexpr std::uint8_t count = 250;
    for (std::uint8_t i = 0; i < count; ++i) {
        relay.set_conditions({.delay = Milliseconds(20 + i / 2), .jitter = Milliseconds(20)});
        // Acknowledgements of the reliable ones are what ENet's throttle reacts to.
        for (const Channel channel : {Channel::unsequenced, Channel::reliable}) {
            server.transport.send(peer, channel, Bytes{static_cast<std::uint8_t>(channel), i});
            client.transport.send(client.connected[0], channel, Bytes{static_cast<std::uint8_t>(channel), i});
        }
        const std::size_t carried = relay.datagram_count();
        REQUIRE(until([&] { return relay.datagram_count() > carried; }));
    }
    CHECK(until(
        [&] { return client.received.size() == 2UL * count && server.received.size() == 2UL * count; }));
    std::erase_if(client.received,
                  [](const Bytes& packet) { return Channel{packet[0]} == Channel::reliable; });
    CHECK_FALSE(std::ranges::is_sorted(client.received));
}

TEST_CASE_FIXTURE(TransportFixture, "an unproven peer is dropped within 3 s, and a trusted one is not") {
    server.transport.trust(connect(port));
    const PeerId unproven = connect(port);
    server.service(Time{} + Milliseconds(2800));
    CHECK(server.disconnected.empty());
    server.service(Time{} + Milliseconds(3000));
    CHECK(server.disconnected == std::vector{unproven});
    CHECK(until([&] { return client.disconnected.size() == 1; }));
}

TEST_CASE_FIXTURE(TransportFixture,
                  "one service gets past empty and oversized datagrams, and past ENet's own 256") {
    server.transport.trust(connect(port));
    for (int i = 0; i < 300; ++i) {
        stranger.send(port, Bytes(i % 100 == 0 ? 5000 : 1, 0xFF));
    }
    stranger.send(port, {});
    client.transport.send(client.connected[0], Channel::unsequenced, Bytes{7});
    client.transport.flush();
    server.service();
    CHECK(server.received == std::vector<Bytes>{Bytes{7}});
}

TEST_CASE_FIXTURE(TransportFixture, "a service ends even when datagrams never stop coming") {
    server.transport.trust(connect(port));
    const auto send_one = [&] {
        client.transport.send(client.connected[0], Channel::unsequenced, Bytes{7});
        client.transport.flush();
    };
    constexpr int plenty = 5000;
    int handled = 0;
    send_one();
    server.transport.service({}, [&](const TransportEvent& /*event*/) {
        if (++handled < plenty) {
            send_one();
        }
    });
    CHECK(handled > 256);
    CHECK(handled < plenty);
}

TEST_CASE_FIXTURE(TransportFixture, "unreliable fragments and huge packets never reach the program") {
    const StockClient stock(port, 1200);
    REQUIRE(until([&] { return stock.service() == 0 && !server.connected.empty(); }));
    server.transport.trust(server.connected[0]);
    stock.send(2 * (max_datagram - 28), ENET_PACKET_FLAG_UNRELIABLE_FRAGMENT);
    stock.service();
    stock.send(max_reliable_message + seal_overhead + 1, ENET_PACKET_FLAG_RELIABLE);
    stock.service();
    stock.send(1, ENET_PACKET_FLAG_UNSEQUENCED);
    CHECK(until([&] { return stock.service() == 0 && !server.received.empty(); }));
    CHECK(server.received == std::vector<Bytes>{Bytes(1)});
}

TEST_CASE_FIXTURE(TransportFixture, "a client's socket accepts no connection") {
    client.transport.connect({{127, 0, 0, 1}, stranger.port()});
    client.service();
    stranger.send(stranger.receive()->from_port, test::connect_datagram(1));
    client.service();
    // All that may come is its own connect again, whose command follows a header of 4 bytes.
    while (const auto datagram = stranger.receive()) {
        CHECK((datagram->bytes[4] & ENET_PROTOCOL_COMMAND_MASK) == ENET_PROTOCOL_COMMAND_CONNECT);
    }
    CHECK(client.transport.statistics({}).bytes_received > 0);
}

TEST_CASE_FIXTURE(TransportFixture,
                  "a connection comes about though the acknowledgement of its cookie is lost") {
    test::Relay relay(invite());
    client.transport.connect({{127, 0, 0, 1}, port_of(relay)});
    REQUIRE(test::eventually([&] {
        server.service();
        client.transport.service({}, [&](const TransportEvent& event) {
            relay.black_out(true);
            client.connected.push_back(event.peer);
            client.transport.send(event.peer, Channel::control, Bytes{7});
        });
        return !client.connected.empty();
    }));
    REQUIRE(test::eventually([&] { return relay.datagram_count() >= 3; }));
    relay.black_out(false);
    CHECK(until([&] { return server.received == std::vector<Bytes>{Bytes{7}}; }));
}

TEST_CASE_FIXTURE(
    TransportFixture,
    "far more than ENet is handed at once arrives whole and in order, through loss and small buffers") {
    const test::Relay relay(invite(), {.loss = 0.01});
    const PeerId peer = connect(port_of(relay));
    server.transport.trust(peer);
    shrink_buffer(client.transport, 32 * 1024);
    std::vector<Bytes> sent;
    for (std::uint8_t i = 0; i < 100; ++i) {
        server.transport.send(peer, Channel::reliable, sent.emplace_back(max_reliable_message - i, i));
    }
    CHECK(until([&] { return client.received.size() == sent.size(); }));
    CHECK((client.received == sent));
}

TEST_CASE_FIXTURE(TransportFixture,
                  "a buffer that the system has cut down is reported once it has cost a datagram") {
    shrink_buffer(server.transport, 16 * 1024);
    CHECK_FALSE(platform::buffer_complaint(server.transport.socket()));
    for (int i = 0; i < 100; ++i) {
        stranger.send(port, Bytes(max_datagram));
    }
    const std::string complaint = platform::buffer_complaint(server.transport.socket()).value_or("");
    CHECK(test::contains(complaint, "16 KiB"));
    CHECK(test::contains(complaint, "net.core.rmem_max=2097152"));
}

TEST_CASE_FIXTURE(TransportFixture, "a busy port is an error that names it") {
    CHECK(test::contains(Transport::listen({{127, 0, 0, 1}, port}).error().message,
                         std::to_string(port) + ": Address already in use"));
}

} // namespace
} // namespace skerry::net
