#include "server/packets/datagram.hpp"

#include <algorithm>

namespace skerry::packets {
namespace {

constexpr std::uint16_t ipv4_type = 0x0800;
constexpr std::uint16_t vlan_type = 0x8100;
constexpr std::uint16_t outer_vlan_type = 0x88a8;
constexpr std::size_t vlan_tag_size = 4;

constexpr std::size_t least_ip_header = 20;
constexpr std::uint8_t udp_protocol = 17;
constexpr std::uint16_t fragment_bits = 0x3fff;
constexpr std::size_t udp_header = 8;

std::uint16_t word_at(ByteView bytes, std::size_t at) {
    return static_cast<std::uint16_t>(bytes[at] << 8U | bytes[at + 1]);
}

/// Empty if the frame carries something else.
ByteView ip_packet_in(ByteView frame, Framing framing) {
    if (frame.size() < framing.size) {
        return {};
    }
    std::uint16_t type = framing.type_at ? word_at(frame, *framing.type_at) : ipv4_type;
    ByteView rest = frame.subspan(framing.size);
    while ((type == vlan_type || type == outer_vlan_type) && rest.size() >= vlan_tag_size) {
        type = word_at(rest, 2);
        rest = rest.subspan(vlan_tag_size);
    }
    return type == ipv4_type ? rest : ByteView{};
}

net::Address address_of(ByteView ip, std::uint16_t port) {
    return {{ip[0], ip[1], ip[2], ip[3]}, port};
}

} // namespace

std::optional<Datagram> datagram_in(ByteView frame, Framing framing) {
    const ByteView ip = ip_packet_in(frame, framing);
    if (ip.size() < least_ip_header || ip[0] >> 4U != 4 || ip[9] != udp_protocol ||
        (word_at(ip, 6) & fragment_bits) != 0) {
        return std::nullopt;
    }
    const std::size_t ip_header = std::size_t{ip[0] & 0xfU} * 4;
    if (ip_header < least_ip_header || ip.size() < ip_header + udp_header) {
        return std::nullopt;
    }
    // Checksums go unchecked: a network card fills them in after the packet has been captured.
    const ByteView udp = ip.subspan(ip_header);
    const std::size_t size = std::max<std::size_t>(word_at(udp, 4), udp_header);
    return Datagram{.from = address_of(ip.subspan(12), word_at(udp, 0)),
                    .to = address_of(ip.subspan(16), word_at(udp, 2)),
                    .payload = udp.first(std::min(size, udp.size())).subspan(udp_header),
                    .cut = udp.size() < size};
}

} // namespace skerry::packets
