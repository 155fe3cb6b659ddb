#include "server/packets/packet_file.hpp"

#include <pcap/pcap.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <memory>
#include <system_error>

namespace skerry::packets {
namespace {

using Handle = std::shared_ptr<pcap_t>;

std::FILE* open_stream(const PacketFile& file) {
    if (const auto* bytes = std::get_if<ByteView>(&file)) {
        return fmemopen(const_cast<std::uint8_t*>(bytes->data()), bytes->size(), "rb");
    }
    return std::fopen(std::get<std::filesystem::path>(file).c_str(), "rb");
}

Result<Handle> open_handle(const PacketFile& file) {
    std::FILE* stream = open_stream(file);
    if (stream == nullptr) {
        return Error{"it cannot be read: " + std::generic_category().message(errno)};
    }
    std::array<char, PCAP_ERRBUF_SIZE> why{};
    pcap_t* handle = pcap_fopen_offline(stream, why.data());
    if (handle == nullptr) {
        std::fclose(stream);
        return Error{"it is not a pcap or pcapng file (" + std::string(why.data()) + ")"};
    }
    return Handle(handle, pcap_close);
}

Result<Framing> framing_of(int link_type) {
    switch (link_type) {
    case DLT_EN10MB: return Framing{14, 12};
    case DLT_LINUX_SLL: return Framing{16, 14};
    case DLT_LINUX_SLL2: return Framing{20, 0};
    case DLT_NULL:
    case DLT_LOOP: return Framing{4, std::nullopt};
    case DLT_RAW:
    case DLT_IPV4: return Framing{0, std::nullopt};
    default:
        return Error{"its frames are " + std::string(pcap_datalink_val_to_description_or_dlt(link_type)) +
                     ", and only Ethernet, Linux cooked, loopback and raw IP frames can be read"};
    }
}

/// A file can claim any time at all, so it is kept to what can be counted in microseconds.
Moment moment_of(timeval stamp) {
    const auto bounded = [](std::int64_t count) { return std::clamp<std::int64_t>(count, 0, UINT32_MAX); };
    return Moment{std::chrono::seconds(bounded(stamp.tv_sec)) +
                  std::chrono::microseconds(bounded(stamp.tv_usec))};
}

} // namespace

Result<Reading> read_datagrams(const PacketFile& file,
                               const std::function<void(Moment, const Datagram&)>& visit) {
    const Result<Handle> handle = open_handle(file);
    if (!handle) {
        return handle.error();
    }
    const Result<Framing> framing = framing_of(pcap_datalink(handle->get()));
    if (!framing) {
        return framing.error();
    }
    Reading reading;
    Moment now;
    pcap_pkthdr* header = nullptr;
    const std::uint8_t* frame = nullptr;
    int status = 0;
    while ((status = pcap_next_ex(handle->get(), &header, &frame)) == 1) {
        ++reading.frames;
        now = std::max(now, moment_of(header->ts));
        if (const std::optional<Datagram> datagram = datagram_in({frame, header->caplen}, *framing)) {
            visit(now, *datagram);
        }
    }
    reading.damage = status == PCAP_ERROR ? pcap_geterr(handle->get()) : "";
    return reading;
}

} // namespace skerry::packets
