#include "shared/net/transport.hpp"
#include "tests/harness/raw_client.hpp"
#include "tests/support/process.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <list>

// Tests with datagrams that ENet would never send. Loopback delivers a datagram before its send returns, so
// one call of `service` sees it.

namespace skerry::net {
namespace {

struct ListenerFixture {
    Transport transport = std::move(*Transport::listen({{127, 0, 0, 1}, 0}));
    const std::uint16_t port = transport.local_address().port;
    Time now;
    std::vector<PeerId> arrived;
    std::vector<PeerId> gone;
    std::vector<Bytes> heard;

    void service() {
        transport.service(now, [this](const TransportEvent& event) {
            if (event.kind == TransportEvent::Kind::received) {
                heard.emplace_back(event.bytes.begin(), event.bytes.end());
            } else {
                (event.kind == TransportEvent::Kind::connected ? arrived : gone).push_back(event.peer);
            }
        });
    }

    test::RawClient caller(std::uint8_t host = 1) {
        return test::RawClient(port, [this] { service(); }, host);
    }

    PeerId connect(test::RawClient& raw, std::uint8_t own_peer = 0) {
        raw.connect(own_peer);
        service();
        REQUIRE_FALSE(arrived.empty());
        return arrived.back();
    }

    void deliver(test::RawClient& raw, const test::RawDatagram& datagram) {
        raw.send(datagram);
        service();
        raw.listen();
    }

    bool has_gone(PeerId peer) const { return std::ranges::count(gone, peer) > 0; }
};

TEST_CASE_FIXTURE(ListenerFixture,
                  "half-open connects are each answered once and with less, and push nobody out") {
    test::RawClient waiting = caller();
    const PeerId unproven = connect(waiting);
    test::RawClient slow = caller();
    const test::VerifyConnect offer = slow.send_connect();

    const test::UdpSocket flooder;
    std::size_t answers = 0;
    std::size_t largest = 0;
    for (std::uint32_t id = 1; id <= 20'000; ++id) {
        flooder.send(port, test::connect_datagram(id));
        if (id % 100 == 0) {
            service();
            for (; const auto answer = flooder.receive(); ++answers) {
                largest = std::max(largest, answer->bytes.size());
            }
        }
    }
    CHECK(answers == 20'000);
    CHECK(largest < test::connect_datagram(0).size());
    CHECK_FALSE(has_gone(unproven));
    CHECK(transport.peer_count() == 1);

    deliver(slow, offer.acknowledgement().reliable(Channel::control, 1, Bytes{7}));
    CHECK(heard == std::vector<Bytes>{Bytes{7}});
}

TEST_CASE_FIXTURE(ListenerFixture,
                  "a cookie is good only as it was given, from its own address, and for a while") {
    test::RawClient raw = caller();
    const test::VerifyConnect offer = raw.send_connect();
    for (const auto field :
         {&test::VerifyConnect::recipient, &test::VerifyConnect::sequence, &test::VerifyConnect::sent_time}) {
        test::VerifyConnect altered = offer;
        altered.*field ^= 1U;
        deliver(raw, altered.acknowledgement());
    }
    test::RawClient other = caller();
    deliver(other, offer.acknowledgement());
    now += std::chrono::seconds(16);
    deliver(raw, offer.acknowledgement());
    CHECK(arrived.empty());

    const test::VerifyConnect fresh = raw.send_connect();
    now += std::chrono::seconds(8);
    deliver(raw, fresh.acknowledgement());
    deliver(raw, fresh.acknowledgement());
    CHECK(arrived.size() == 1);
    // It is still ENet's first guess: the cookie was not taken for a time.
    CHECK(transport.statistics(arrived.at(0)).round_trip == Milliseconds(500));
}

TEST_CASE_FIXTURE(ListenerFixture, "one address that proves itself again and again pushes out only its own") {
    test::RawClient friendly = caller();
    const PeerId unproven = connect(friendly);
    std::list<test::RawClient> crowd;
    const auto crowd_in = [&](Milliseconds apart) {
        for (int i = 0; i < 300; ++i) {
            now += apart;
            connect(crowd.emplace_back(port, [this] { service(); }, 2));
        }
    };
    crowd_in(Milliseconds(1));
    crowd_in(Milliseconds(1));
    CHECK(arrived.size() == 601);
    CHECK(transport.peer_count() == 256);
    CHECK_FALSE(has_gone(unproven));

    // With no time passing it gets no more turns than it has saved up, and another address needs none.
    crowd_in(Milliseconds(0));
    CHECK(arrived.size() <= 601 + 32);
    test::RawClient latecomer = caller(3);
    CHECK(transport.address_of(connect(latecomer)).port == latecomer.socket.port());
}

TEST_CASE_FIXTURE(ListenerFixture,
                  "one port takes only a few places, and leaves the rest to others on its machine") {
    test::RawClient greedy = caller();
    for (std::uint8_t own_peer = 0; own_peer < 255; ++own_peer) {
        connect(greedy, own_peer);
    }
    CHECK(transport.peer_count() == 16);
    test::RawClient neighbour = caller();
    connect(neighbour);
    CHECK(transport.peer_count() == 17);
}

TEST_CASE_FIXTURE(ListenerFixture, "fragments make a packet only if they cover each of its bytes once") {
    struct Piece {
        test::FragmentPlace place;
        std::size_t size = 0;
    };
    const auto packets_from = [&](const std::vector<Piece>& pieces) {
        test::RawClient raw = caller();
        connect(raw);
        heard.clear();
        for (const Piece& piece : pieces) {
            deliver(raw, raw.datagram().fragment(Channel::control, 1, piece.place, Bytes(piece.size, 7)));
        }
        return heard;
    };
    CHECK(packets_from({{{2, 1, 1000, 600}, 400}, {{2, 0, 1000, 0}, 600}}) ==
          std::vector<Bytes>{Bytes(1000, 7)});

    CHECK(packets_from({{{2, 0, 64, 0}, 20}, {{2, 1, 64, 24}, 40}}).empty());
    CHECK(packets_from({{{2, 0, 1000, 0}, 600}, {{2, 1, 1000, 700}, 300}}).empty());
    CHECK(packets_from({{{2, 1, 1000, 700}, 300}, {{2, 0, 1000, 0}, 600}}).empty());
    CHECK(packets_from({{{2, 0, 1000, 0}, 600}, {{2, 1, 1000, 0}, 400}}).empty());
    CHECK(packets_from({{{2, 0, 1000, 0}, 600}, {{2, 1, 1000, 600}, 399}}).empty());
    CHECK(packets_from({{{2, 0, 1800, 0}, 600}, {{2, 1, 1800, 600}, 600}}).empty());
    CHECK(packets_from({{{1, 0, 1000, 0}, 600}}).empty());
    CHECK(packets_from({{{1, 0, 1000, 0}, 0}}).empty());
}

TEST_CASE("a client too takes no packet with a gap in it") {
    const test::UdpSocket server;
    Transport client = std::move(*Transport::open_client(1));
    client.connect({{127, 0, 0, 1}, server.port()});
    client.flush();
    const test::UdpSocket::Received connect = server.receive().value();
    // The answer to a connect is laid out as the connect is, less its last field.
    Bytes verification(connect.bytes.begin(), connect.bytes.end() - 4);
    verification[0] = 0x80;
    verification[1] = verification[10] = verification[11] = 0;
    verification[4] = 0x83;
    server.send(connect.from_port, verification);
    server.send(connect.from_port,
                test::RawDatagram(0).fragment(Channel::control, 1, {1, 0, 64, 0}, Bytes(8)).bytes);
    server.send(connect.from_port, test::RawDatagram(0).reliable(Channel::control, 1, Bytes{7}).bytes);
    std::vector<std::size_t> sizes;
    client.service({}, [&](const TransportEvent& event) { sizes.push_back(event.bytes.size()); });
    CHECK(sizes == std::vector<std::size_t>{0, 1});
}

TEST_CASE_FIXTURE(ListenerFixture, "of 28,000 reliable commands in reverse order, only a few are kept") {
    test::RawClient raw = caller();
    const PeerId peer = connect(raw);
    std::size_t most = 4;
    SUBCASE("from a stranger") {}
    SUBCASE("from a player") {
        transport.trust(peer);
        most = 64;
    }
    for (std::uint16_t sequence = 28'001; sequence > 1;) {
        test::RawDatagram datagram = raw.datagram();
        for (int i = 0; i < 32; ++i) {
            datagram.reliable(Channel::control, sequence--);
        }
        deliver(raw, datagram);
    }
    CHECK(raw.acknowledged <= most);
    deliver(raw, raw.datagram().reliable(Channel::control, 1));
    CHECK(heard.size() <= most);
}

TEST_CASE_FIXTURE(ListenerFixture, "commands that a fragmented packet's numbers cover cannot pile up") {
    test::RawClient raw = caller();
    transport.trust(connect(raw));
    for (std::uint16_t first = 1; first < 3000; first += 3) {
        deliver(raw, raw.datagram().reliable(Channel::control, first + 1));
        deliver(raw, raw.datagram()
                         .fragment(Channel::control, first, {3, 0, 1201, 0}, Bytes(600))
                         .fragment(Channel::control, first, {3, 1, 1201, 600}, Bytes(600))
                         .fragment(Channel::control, first, {3, 2, 1201, 1200}, Bytes(1)));
    }
    // Each round leaves one behind.
    CHECK(heard.size() == 64);
}

TEST_CASE_FIXTURE(ListenerFixture,
                  "sequenced unreliable commands are not kept, nor is a datagram of hundreds read") {
    test::RawClient raw = caller();
    transport.trust(connect(raw));
    deliver(raw, raw.datagram().unreliable(Channel::reliable, 1, 1));
    test::RawDatagram crammed = raw.datagram();
    for (std::uint16_t sequence = 1; sequence <= 600; ++sequence) {
        crammed.reliable(Channel::control, sequence);
    }
    deliver(raw, crammed);
    deliver(raw, raw.datagram().reliable(Channel::reliable, 1, Bytes{7}));
    CHECK(heard == std::vector<Bytes>{Bytes{7}});
}

TEST_CASE_FIXTURE(ListenerFixture,
                  "a stranger is heard only on the control channel, briefly and in small packets") {
    test::RawClient raw = caller();
    connect(raw);
    deliver(raw, raw.datagram().reliable(Channel::reliable, 1, Bytes{7}));
    deliver(raw, raw.datagram().reliable(Channel::control, 1, Bytes(3000)));
    CHECK(heard.empty());
    for (std::uint16_t sequence = 1; sequence <= 1000; ++sequence) {
        deliver(raw, raw.datagram().reliable(Channel::control, sequence));
    }
    CHECK(heard.size() > 3);
    CHECK(raw.acknowledged <= 128);
}

TEST_CASE_FIXTURE(
    ListenerFixture,
    "a peer that acknowledges nothing is sent little, and is dropped before its backlog fills memory") {
    test::RawClient raw = caller();
    const PeerId peer = connect(raw);
    transport.trust(peer);
    for (int i = 0; i < 2000; ++i) {
        transport.send(peer, Channel::reliable, Bytes{7});
    }
    transport.flush();
    raw.listen();
    CHECK(raw.packets.size() == 128);

    const Bytes large(max_reliable_message);
    for (int i = 0; i < 3100; ++i) {
        transport.send(peer, Channel::reliable, large);
    }
    service();
    CHECK(has_gone(peer));
}

} // namespace
} // namespace skerry::net
