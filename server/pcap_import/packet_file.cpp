#include "server/pcap_import/packet_file.hpp"

#include "server/pcap_import/pcapng.hpp"

#include <pcap/pcap.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <map>
#include <system_error>

namespace skerry::pcap_import {
namespace {

constexpr std::uint16_t ipv4_type = 0x0800;
constexpr std::uint16_t ipv6_type = 0x86dd;
constexpr std::uint16_t vlan_type = 0x8100;
constexpr std::uint16_t outer_vlan_type = 0x88a8;
constexpr std::size_t vlan_tag_size = 4;

constexpr std::size_t least_ip_header = 20;
constexpr std::size_t ipv6_header = 40;
constexpr std::uint8_t udp_protocol = 17;
constexpr std::uint16_t fragment_bits = 0x3fff;
constexpr std::size_t udp_header = 8;

/// Describes the link-layer header that precedes the IP header in each frame of a file.
struct Framing {
    std::size_t size = 0;
    std::optional<std::size_t> type_at; ///< The offset of the EtherType, if the header has one.
};

std::uint16_t word_at(ByteView bytes, std::size_t at) {
    return static_cast<std::uint16_t>(bytes[at] << 8U | bytes[at + 1]);
}

/// Returns no bytes if the frame carries something other than IP.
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
    return type == ipv4_type || type == ipv6_type ? rest : ByteView{};
}

/// The addresses of an IP packet that carries UDP, and what follows its header.
struct UdpPacket {
    net::Ip from;
    net::Ip to;
    ByteView udp;
};

template <typename Raw>
net::Ip ip_at(ByteView packet, std::size_t at) {
    Raw raw{};
    std::ranges::copy(packet.subspan(at, raw.size()), raw.begin());
    return net::Ip(raw);
}

/// Skerry's datagrams are too small for IP to fragment, and have none of IPv6's extension headers.
std::optional<UdpPacket> udp_packet_in(ByteView ip) {
    if (ip.size() >= ipv6_header && ip[0] >> 4U == 6 && ip[6] == udp_protocol) {
        return UdpPacket{ip_at<net::Ip::V6>(ip, 8), ip_at<net::Ip::V6>(ip, 24), ip.subspan(ipv6_header)};
    }
    if (ip.size() < least_ip_header || ip[0] >> 4U != 4 || ip[9] != udp_protocol ||
        (word_at(ip, 6) & fragment_bits) != 0) {
        return std::nullopt;
    }
    const std::size_t ip_header = std::size_t{ip[0] & 0xfU} * 4;
    if (ip_header < least_ip_header || ip.size() < ip_header) {
        return std::nullopt;
    }
    return UdpPacket{ip_at<net::Ip::V4>(ip, 12), ip_at<net::Ip::V4>(ip, 16), ip.subspan(ip_header)};
}

/// Returns nothing for anything but UDP.
std::optional<Datagram> datagram_in(ByteView frame, Framing framing) {
    const std::optional<UdpPacket> packet = udp_packet_in(ip_packet_in(frame, framing));
    if (!packet || packet->udp.size() < udp_header) {
        return std::nullopt;
    }
    // Checksums are not checked, because a network card fills them in after the packet is captured.
    const ByteView udp = packet->udp;
    const std::size_t size = std::max<std::size_t>(word_at(udp, 4), udp_header);
    return Datagram{.from = {packet->from, word_at(udp, 0)},
                    .to = {packet->to, word_at(udp, 2)},
                    .payload = udp.first(std::min(size, udp.size())).subspan(udp_header),
                    .cut = udp.size() < size};
}

using Visitor = std::function<void(Timestamp, const Datagram&)>;

/// Files give raw IP this number on every system, whereas libpcap's DLT_RAW varies.
constexpr int stored_raw_type = 101;

Result<platform::CStream> open_stream(const PacketFile& file) {
    const auto* bytes = std::get_if<ByteView>(&file);
    platform::CStream stored =
        bytes != nullptr
            ? platform::memory_stream(*bytes)
            : platform::CStream(std::fopen(std::get<std::filesystem::path>(file).string().c_str(), "rb"),
                                std::fclose);
    if (!stored) {
        return Error{"it cannot be read: " + std::generic_category().message(errno)};
    }
    return unpacked(std::move(stored));
}

/// Explains why reading stopped. Only the gzip reader fails with EBADMSG.
std::string cause_of_stop(std::FILE* stream, const std::string& otherwise) {
    return std::ferror(stream) != 0 && errno == EBADMSG ? "its gzip data is cut off or damaged" : otherwise;
}

Error not_packets(const std::string& why) {
    return {"it is not a pcap or pcapng file (" + why + ")"};
}

Result<Framing> framing_of(int link_type) {
    switch (link_type) {
    case DLT_EN10MB: return Framing{14, 12};
    case DLT_LINUX_SLL: return Framing{16, 14};
    case DLT_LINUX_SLL2: return Framing{20, 0};
    case DLT_NULL:
    case DLT_LOOP: return Framing{4, std::nullopt};
    case DLT_RAW:
    case stored_raw_type:
    case DLT_IPV4:
    case DLT_IPV6: return Framing{0, std::nullopt};
    default:
        return Error{"its frames are " + std::string(pcap_datalink_val_to_description_or_dlt(link_type)) +
                     ", and only Ethernet, Linux cooked, loopback and raw IP frames can be read"};
    }
}

/// A file can claim any time at all, so the time is clamped to what can be counted in microseconds.
Timestamp timestamp_of(timeval stamp) {
    const auto bounded = [](std::int64_t count) { return std::clamp<std::int64_t>(count, 0, UINT32_MAX); };
    return Timestamp{std::chrono::seconds(bounded(stamp.tv_sec)) +
                     std::chrono::microseconds(bounded(stamp.tv_usec))};
}

/// Sorts datagrams by time. dumpcap writes each interface's packets in batches, so a reply can precede its
/// request. A datagram that two interfaces saw is kept twice, and the seal later rejects the copy.
class TimeOrder {
public:
    explicit TimeOrder(const Visitor& visit) : visit_(&visit) {}

    void add(Timestamp time, const Datagram& datagram) {
        waiting_.emplace(time, Buffered{datagram, {datagram.payload.begin(), datagram.payload.end()}});
        bytes_ += sizeof(Buffered) + datagram.payload.size();
        while (!waiting_.empty() && (bytes_ > most_bytes || waiting_.begin()->first < time - longest_batch)) {
            release_oldest();
        }
    }

    void flush() {
        while (!waiting_.empty()) {
            release_oldest();
        }
    }

private:
    static constexpr std::chrono::seconds longest_batch{10};
    static constexpr std::size_t most_bytes = std::size_t{64} << 20U;

    struct Buffered {
        Datagram datagram;
        Bytes payload;
    };

    void release_oldest() {
        const auto oldest = waiting_.extract(waiting_.begin());
        auto& [datagram, payload] = oldest.mapped();
        bytes_ -= sizeof(Buffered) + payload.size();
        datagram.payload = payload;
        (*visit_)(oldest.key(), datagram);
    }

    const Visitor* visit_;
    std::multimap<Timestamp, Buffered> waiting_;
    std::size_t bytes_ = 0;
};

Result<ReadSummary> read_pcap(platform::CStream stream, const Visitor& visit) {
    std::array<char, PCAP_ERRBUF_SIZE> why{};
    const std::unique_ptr<pcap_t, void (*)(pcap_t*)> handle(pcap_fopen_offline(stream.get(), why.data()),
                                                            pcap_close);
    if (!handle) {
        return not_packets(cause_of_stop(stream.get(), why.data()));
    }
    std::FILE* const handles_stream = stream.release();
    const Result<Framing> framing = framing_of(pcap_datalink(handle.get()));
    if (!framing) {
        return framing.error();
    }
    ReadSummary summary;
    pcap_pkthdr* header = nullptr;
    const std::uint8_t* frame = nullptr;
    int status = 0;
    while ((status = pcap_next_ex(handle.get(), &header, &frame)) == 1) {
        ++summary.frames;
        if (const std::optional<Datagram> datagram = datagram_in({frame, header->caplen}, *framing)) {
            visit(timestamp_of(header->ts), *datagram);
        }
    }
    summary.damage = status == PCAP_ERROR ? cause_of_stop(handles_stream, pcap_geterr(handle.get())) : "";
    return summary;
}

/// An interface whose frames cannot be read is skipped. That is an error only if no interface can be read.
Result<ReadSummary> read_pcapng(std::FILE* stream, const Visitor& visit) {
    PcapngReader reader(stream);
    TimeOrder in_order(visit);
    ReadSummary summary;
    std::optional<Error> unreadable;
    bool any_readable = false;
    auto frame = reader.next();
    for (; frame && *frame; frame = reader.next()) {
        ++summary.frames;
        const auto& [link_type, time, bytes] = **frame;
        const Result<Framing> framing = framing_of(link_type);
        if (!framing) {
            unreadable = framing.error();
            continue;
        }
        any_readable = true;
        if (const std::optional<Datagram> datagram = datagram_in(bytes, *framing)) {
            in_order.add(time, *datagram);
        }
        // One interface's packets are in order already, even if the clock was set back meanwhile.
        if (reader.interface_count() == 1) {
            in_order.flush();
        }
    }
    summary.damage = frame ? "" : cause_of_stop(stream, frame.error().message);
    in_order.flush();
    if (!reader.recognised()) {
        return not_packets(summary.damage);
    }
    return unreadable && !any_readable ? Result<ReadSummary>(*unreadable) : summary;
}

} // namespace

Result<ReadSummary> read_datagrams(const PacketFile& file, const Visitor& visit) {
    Result<platform::CStream> stream = open_stream(file);
    if (!stream) {
        return stream.error();
    }
    Timestamp now;
    const Visitor forwards = [&](Timestamp time, const Datagram& datagram) {
        now = std::max(now, time);
        visit(now, datagram);
    };
    const bool is_pcapng = std::ungetc(std::getc(stream->get()), stream->get()) == PcapngReader::first_byte;
    return is_pcapng ? read_pcapng(stream->get(), forwards) : read_pcap(std::move(*stream), forwards);
}

} // namespace skerry::pcap_import
