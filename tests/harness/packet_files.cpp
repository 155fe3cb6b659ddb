#include "tests/harness/packet_files.hpp"

#include "shared/core/ids.hpp"
#include "shared/net/secure/crypto.hpp"

#include <algorithm>

namespace skerry::test {
namespace {

/// Encodes 32-bit little-endian numbers, as the file formats store them.
std::string little_words(std::initializer_list<std::size_t> words) {
    std::string bytes;
    for (const std::size_t word : words) {
        std::ranges::copy(little_endian(static_cast<std::uint32_t>(word)), std::back_inserter(bytes));
    }
    return bytes;
}

/// Encodes 16-bit big-endian numbers, as network headers store them.
std::string big_halves(std::initializer_list<std::size_t> halves) {
    std::string bytes;
    for (const std::size_t half : halves) {
        bytes += {static_cast<char>(half >> 8U), static_cast<char>(half)};
    }
    return bytes;
}

std::string link_header(Frames frames, std::size_t type) {
    switch (frames) {
    case Frames::loopback: return little_words({2});
    case Frames::ethernet: return std::string(12, '\0') + big_halves({0x8100, 7, type}); // With a VLAN tag.
    case Frames::cooked: return big_halves({0, 772, 6, 0, 0, 0, 0, type});
    case Frames::cooked_2: return big_halves({type, 0, 0, 1, 772, 6, 0, 0, 0, 0});
    default: return "";
    }
}

std::string frame_of(const Packet& packet, Frames frames) {
    const std::size_t size = packet.payload.size();
    const std::string ipv6_loopback = big_halves({0, 0, 0, 0, 0, 0, 0, 1});
    const std::string ip_header =
        packet.ipv6 ? big_halves({0x6000, 0, 8 + size, 0x1140}) + ipv6_loopback + ipv6_loopback
                    : big_halves({0x4500, 28 + size, 0, 0x4000, 0x4011, 0, 0x7f00, 1, 0x7f00, 1});
    return link_header(frames, packet.ipv6 ? 0x86dd : 0x0800) + ip_header +
           big_halves({packet.from, packet.to, 8 + size, 0}) +
           std::string(packet.payload.begin(), packet.payload.end());
}

std::string pcapng_block(std::size_t type, std::string body) {
    body.resize((body.size() + 3) / 4 * 4);
    return little_words({type, body.size() + 12}) + body + little_words({body.size() + 12});
}

} // namespace

std::string pcap_of(const std::vector<Packet>& packets, Frames frames, std::uint32_t snap_length) {
    std::string file = little_words({0xa1b2c3d4, 0x00040002, 0, 0, snap_length, index_of(frames)});
    for (std::size_t i = 0; i < packets.size(); ++i) {
        const std::string frame = frame_of(packets[i], frames);
        const std::string kept = frame.substr(0, snap_length);
        file += little_words({i / 1000, i % 1000 * 1000, kept.size(), frame.size()}) + kept;
    }
    return file;
}

std::string pcapng_of(const std::vector<Packet>& packets, Frames frames) {
    std::string file = pcapng_block(0x0a0d0d0a, little_words({0x1a2b3c4d, 1, UINT32_MAX, UINT32_MAX})) +
                       pcapng_block(1, little_words({index_of(frames), 65535}));
    for (std::size_t i = 0; i < packets.size(); ++i) {
        const std::string frame = frame_of(packets[i], frames);
        file += pcapng_block(6, little_words({0, 0, i * 1000, frame.size(), frame.size()}) + frame);
    }
    return file;
}

} // namespace skerry::test
