#include "client/link/capture/playback.hpp"
#include "server/pcap_import/enet_stream.hpp"
#include "shared/net/route/probe.hpp"
#include "shared/relay/messages.hpp"
#include "tests/e2e/client_group.hpp"
#include "tests/e2e/importing.hpp"
#include "tests/harness/packet_files.hpp"

#include <doctest/doctest.h>

#include <algorithm>

namespace skerry::test {
namespace {

constexpr std::uint16_t made_up_server_port = 7440;

/// Runs a bot briefly against a real server, and keeps its datagrams, its key log and its own recording.
struct RecordedBot {
    RecordedBot(const Server& server, const std::string& name, std::uint16_t port) {
        const TempDir dir;
        Relay relay(server.invite());
        relay.record();
        REQUIRE(run({program("skerry-bot"), relay.invite(), "--name", name, "--seconds", "1", "--keylog",
                     dir / "keys", "--record", dir / "own.skcap"})
                    .status == 0);
        for (const Datagram& datagram : relay.recorded()) {
            packets.push_back(datagram.to_server ? Packet{port, made_up_server_port, datagram.bytes}
                                                 : Packet{made_up_server_port, port, datagram.bytes});
        }
        keys = read_file(dir / "keys");
        heard = messages_in(dir / "own.skcap").at(0);
    }

    /// The packets go on for a moment after the bot has stopped listening.
    bool is_in(const std::filesystem::path& capture) const {
        return std::ranges::includes(messages_in(capture).at(0), heard);
    }

    std::vector<Packet> packets;
    std::string keys;
    std::vector<Bytes> heard;
};

struct TwoBots {
    TempDir dir;
    Server server{{"--seed", "1", "--keylog", dir / "keys"}};
    RecordedBot ada{server, "Ada", 50001};
    RecordedBot bo{server, "Bo", 50002};
    int stopped = server.stop();
    std::string server_keys = read_file(dir / "keys");
};

const TwoBots& two_bots() {
    static const TwoBots bots;
    return bots;
}

TEST_CASE("each kind of file and frame imports") {
    const RecordedBot& ada = two_bots().ada;
    const TempDir dir;
    for (const std::string& file :
         {pcap_of(ada.packets), pcap_of(ada.packets, Frames::cooked), pcap_of(ada.packets, Frames::cooked_2),
          pcap_of(ada.packets, Frames::raw), pcap_of(ada.packets, Frames::loopback),
          pcapng_of(ada.packets, Frames::ethernet), pcapng_of(ada.packets, Frames::cooked_2)}) {
        const Finished imported = import_from(dir, file, ada.keys);
        REQUIRE_MESSAGE(imported.status == 0, imported.err);
        CHECK(contains(imported.out, "Ada"));
        CHECK(ada.is_in(dir / "out.skcap"));
    }
}

TEST_CASE("packets and a key log that protocol 1's programs made still import, and play") {
    const TempDir dir;
    const std::filesystem::path stored = source_dir() / "tests" / "e2e";
    const Finished imported =
        import_from(dir, read_file(stored / "protocol-1.pcap"), read_file(stored / "protocol-1.keys"));
    REQUIRE_MESSAGE(imported.status == 0, imported.err);
    CHECK(imported.err.empty());
    CHECK(contains(imported.out, "22 messages to Ada"));
    CHECK(link::Playback::open(dir / "out.skcap")->view().enemies.size() == 1);
}

TEST_CASE("copies, the far side of a router and other traffic change nothing") {
    const RecordedBot& ada = two_bots().ada;
    const TempDir dir;
    REQUIRE(import_from(dir, pcap_of(ada.packets), ada.keys).status == 0);
    const auto plain = messages_in(dir / "out.skcap");

    std::vector<Packet> busy;
    for (std::size_t i = 0; i < ada.packets.size(); ++i) {
        const Packet& packet = ada.packets[i];
        const auto beyond = [](std::uint16_t port) { return static_cast<std::uint16_t>(port + 100); };
        busy.insert(busy.end(), {packet,
                                 ada.packets[i / 2],
                                 {beyond(packet.from), beyond(packet.to), packet.payload},
                                 {53, 4000, Bytes(i % 90, static_cast<std::uint8_t>(i))}});
    }
    const Finished imported = import_from(dir, pcap_of(busy), ada.keys);
    CHECK(imported.err.empty());
    CHECK((messages_in(dir / "out.skcap") == plain));
}

TEST_CASE("a connection that begins through a relay and moves to IPv6 imports whole") {
    const RecordedBot& ada = two_bots().ada;
    std::vector<Packet> moved = ada.packets;
    int probes = 0;
    for (Packet& packet : moved) {
        probes += packet.to == made_up_server_port && net::is_probe_datagram(packet.payload) ? 1 : 0;
        // Inputs come from the new address before any probe does.
        packet.ipv6 = probes >= 2 || (probes == 1 && packet.to == made_up_server_port &&
                                      !net::is_probe_datagram(packet.payload));
        if (!packet.ipv6) {
            const relay::Encoded framed({relay::Token{1}, relay::Data{packet.payload}});
            packet.payload.assign(framed.bytes().begin(), framed.bytes().end());
        }
    }
    REQUIRE(moved.back().ipv6);
    const TempDir dir;
    const Finished imported = import_from(dir, pcap_of(moved), ada.keys);
    REQUIRE_MESSAGE(imported.status == 0, imported.err);
    CHECK(imported.err.empty());
    CHECK(ada.is_in(dir / "out.skcap"));
}

TEST_CASE("with the server's key log and several clients, the user is shown them and chooses") {
    const TwoBots& bots = two_bots();
    const TempDir dir;
    std::vector<Packet> both = bots.ada.packets;
    both.insert(both.begin() + 20, bots.bo.packets.begin(), bots.bo.packets.end());
    const std::string file = pcap_of(both);

    for (const std::vector<std::string>& vague : {std::vector<std::string>{}, {"--client", "Cy"}}) {
        const Finished asked = import_from(dir, file, bots.server_keys, vague);
        CHECK(asked.status == 2);
        CHECK((contains(asked.err, "--client") && contains(asked.err, "Ada") && contains(asked.err, "Bo")));
    }
    REQUIRE(import_from(dir, file, bots.server_keys, {"--client", "Bo"}).status == 0);
    CHECK(bots.bo.is_in(dir / "out.skcap"));
    REQUIRE(import_from(dir, pcap_of(bots.ada.packets), bots.server_keys, {"--client", "1"}).status == 0);
    CHECK(bots.ada.is_in(dir / "out.skcap"));

    const Finished own_keys = import_from(dir, file, bots.ada.keys);
    CHECK(contains(own_keys.err, "left out, with no keys in the key log: 1 connection"));
    CHECK(bots.ada.is_in(dir / "out.skcap"));
}

TEST_CASE("an attempt that was given up after its Hello is not said to lack keys") {
    const TwoBots& bots = two_bots();
    const TempDir dir;
    const auto hello = std::ranges::find_if(bots.bo.packets, [](const Packet& packet) {
        return contains(std::string(packet.payload.begin(), packet.payload.end()), "SKHI");
    });
    REQUIRE((hello != bots.bo.packets.end()));
    std::vector<Packet> packets(bots.bo.packets.begin(), hello + 1);
    packets.insert(packets.end(), bots.ada.packets.begin(), bots.ada.packets.end());
    const Finished imported = import_from(dir, pcap_of(packets), bots.ada.keys);
    CHECK_MESSAGE(imported.err.empty(), imported.err);
    CHECK(bots.ada.is_in(dir / "out.skcap"));
}

TEST_CASE("each reason that packets cannot be imported has its own message, and the output is left alone") {
    const auto& [packets, keys, heard] = two_bots().ada;
    const TempDir dir;
    write_file(dir / "out.skcap", "precious");
    const auto refused = [&](const std::string& file, const std::string& key_log, std::string_view why) {
        const Finished finished = import_from(dir, file, key_log);
        CHECK(finished.status == 2);
        CHECK_MESSAGE(contains(finished.err, why), finished.err);
        CHECK(read_file(dir / "out.skcap") == "precious");
    };
    refused(pcap_of(packets), two_bots().bo.keys, "the keys are missing");
    refused(pcap_of(packets), "SKERRY_KEYS_1 00 11\n", "no keys");
    refused(pcap_of({packets.begin() + std::ssize(packets) / 2, packets.end()}), keys,
            "the handshake was missed");
    refused(pcap_of(packets, Frames::ethernet, 96), keys, "snap length");
    refused(pcap_of(packets, Frames::ethernet, 600), keys, "snap length");
    refused(pcap_of({{53, 4000, {1, 2, 3}}}), keys, "no Skerry handshake or play among its 1 packet");
    refused(pcap_of(packets, Frames::radio), keys, "802.11");
    refused("neither one nor the other", keys, "not a pcap or pcapng file");

    const Finished onto_input = run({program("skerry-lab"), "import", dir / "packets", "--keylog",
                                     dir / "keys", "--output", dir / "keys"});
    CHECK(onto_input.status == 2);
    CHECK(read_file(dir / "keys") == keys);
}

TEST_CASE("a packet file that is cut off imports as far as it goes, with a warning") {
    const RecordedBot& ada = two_bots().ada;
    const TempDir dir;
    const std::string file = pcap_of(ada.packets);
    const Finished imported = import_from(dir, file.substr(0, file.size() - 5), ada.keys);
    CHECK(imported.status == 0);
    CHECK(contains(imported.err, "damaged after"));
    CHECK(link::Playback::open(dir / "out.skcap"));
}

TEST_CASE(
    "fragments join in any order, round the wrap of their numbers, and past one that was not captured") {
    using Kind = pcap_import::Command::Kind;
    const Bytes whole{1, 2, 3, 4, 5, 6};
    pcap_import::ReliableStream stream;
    const auto third = [&](int sequence, std::size_t part, Kind kind = Kind::reliable) {
        return stream.add({kind, net::Channel::reliable, static_cast<std::uint16_t>(sequence),
                           std::span(whole).subspan(part * 2, 2), part * 2, whole.size()});
    };
    int joined = 0;
    int first = 1;
    for (; first < 66'000; first += 3) {
        third(first + 2, 2);
        third(first, 0);
        third(first, 0);
        joined += third(first + 1, 1) == std::vector(1, whole) ? 1 : 0;
    }
    CHECK(joined == 22'000);

    third(first, 0);
    third(first + 2, 2);
    CHECK(third(first + 1, 1, Kind::acknowledgement).empty());
    third(first + 3, 0);
    third(first + 4, 1);
    CHECK(third(first + 5, 2) == std::vector(1, whole));
    CHECK(stream.missed() == 1);
}

} // namespace
} // namespace skerry::test
