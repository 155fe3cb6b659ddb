#include "server/pcap_import/import.hpp"
#include "shared/capture/reader.hpp"
#include "shared/net/secure/control_messages.hpp"
#include "shared/replica/messages/messages.hpp"
#include "tests/fuzz/targets/target.hpp"
#include "tests/harness/packet_files.hpp"
#include "tests/support/files.hpp"

// The input is a key log and a packet file. The seeds' messages are short, so that most of their bytes are
// the frames, the datagrams and ENet's commands. What is behind the seal is the messages target's.

namespace skerry::fuzz {
namespace {

bool run_import(ByteView input) {
    static const test::TempDir dir;
    const std::vector<ByteView> pieces = pieces_of(input);
    const Result<pcap_import::KeyRing> keys = pcap_import::parse_key_log(text_in(pieces.front()));
    if (!keys) {
        return false;
    }
    const Result<pcap_import::Imported> imported =
        pcap_import::import_client(pieces.back(), *keys, "", dir / "imported", {.force = true});
    SKERRY_ASSERT(!imported || capture::Reader::open(dir / "imported")->check());
    return imported && imported->messages == 3 && imported->warnings.empty();
}

/// Builds a datagram with one ENet command. Each of `figures` is a 16-bit field.
Bytes datagram_of(std::uint8_t command, net::Channel channel, std::initializer_list<std::size_t> figures,
                  ByteView data = {}) {
    Bytes datagram{0x80, 0, 0, 1, command, static_cast<std::uint8_t>(channel)};
    for (const std::size_t figure : figures) {
        datagram.insert(datagram.end(),
                        {static_cast<std::uint8_t>(figure >> 8U), static_cast<std::uint8_t>(figure)});
    }
    datagram.insert(datagram.end(), data.begin(), data.end());
    return datagram;
}

/// A handshake and three messages: a reliable one, one in two fragments, and an unsequenced one.
std::vector<test::Packet> short_connection() {
    using enum net::Channel;
    constexpr std::uint8_t acknowledge = 0x01;
    constexpr std::uint8_t send_reliable = 0x86;
    constexpr std::uint8_t send_fragment = 0x88;
    constexpr std::uint8_t send_unsequenced = 0x49;
    net::Seal seal({}, {});
    const Bytes hello = net::encode_hello(net::protocol_version, {});
    const Bytes proof = seal.seal(control, net::encode_proof({.name = "Åsa"}));
    const Bytes whole = seal.seal(reliable, encode(replica::Welcome{}));
    const Bytes cut = seal.seal(reliable, encode(replica::Roster{}));
    const Bytes loose = seal.seal(unsequenced, encode(replica::Roster{}));
    const auto up = [](Bytes datagram) { return test::Packet{50000, 7440, std::move(datagram)}; };
    const auto down = [](Bytes datagram) { return test::Packet{7440, 50000, std::move(datagram)}; };
    return {up(datagram_of(send_reliable, control, {1, hello.size()}, hello)),
            up(datagram_of(send_reliable, control, {2, proof.size()}, proof)),
            down(datagram_of(send_reliable, reliable, {1, whole.size()}, whole)),
            up(datagram_of(acknowledge, reliable, {1, 1, 1})),
            down(datagram_of(send_fragment, reliable, {3, 2, cut.size() - 8, 0, 2, 0, 1, 0, cut.size(), 0, 8},
                             ByteView(cut).subspan(8))),
            down(datagram_of(send_fragment, reliable, {2, 2, 8, 0, 2, 0, 0, 0, cut.size(), 0, 0},
                             ByteView(cut).first(8))),
            up(datagram_of(acknowledge, reliable, {2, 2, 1})),
            up(datagram_of(acknowledge, reliable, {3, 3, 1})),
            down(datagram_of(send_unsequenced, unsequenced, {0, 1, loose.size()}, loose))};
}

std::vector<Bytes> import_seeds() {
    using enum test::Frames;
    const std::string key = ' ' + std::string(64, '0');
    const Bytes key_log = bytes_of("SKERRY_KEYS_1" + key + key + key + '\n');
    std::vector<Bytes> seeds{joined({key_log, bytes_of(test::pcapng_of(short_connection(), ethernet))})};
    for (const test::Frames frames : {loopback, ethernet, raw, cooked, cooked_2}) {
        seeds.push_back(joined({key_log, bytes_of(test::pcap_of(short_connection(), frames))}));
    }
    return seeds;
}

} // namespace

const Target import_target{"import", run_import, import_seeds};

} // namespace skerry::fuzz
