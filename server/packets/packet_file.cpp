#include "server/packets/packet_file.hpp"

#include "server/packets/pcapng.hpp"
#include "server/packets/unpacked_stream.hpp"

#include <pcap/pcap.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <map>
#include <system_error>

namespace skerry::packets {
namespace {

using Visit = std::function<void(Moment, const Datagram&)>;

/// Files number raw IP alike on every system, and libpcap does not.
constexpr int stored_raw_type = 101;

Result<Stream> open_stream(const PacketFile& file) {
    const auto* bytes = std::get_if<ByteView>(&file);
    Stream stored(bytes != nullptr ? fmemopen(const_cast<std::uint8_t*>(bytes->data()), bytes->size(), "rb")
                                   : std::fopen(std::get<std::filesystem::path>(file).c_str(), "rb"),
                  std::fclose);
    if (!stored) {
        return Error{"it cannot be read: " + std::generic_category().message(errno)};
    }
    return unpacked(std::move(stored));
}

/// Only unpacking fails with that error.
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

/// dumpcap writes each interface's packets in batches, so an answer can stand before its question. This puts
/// them back in order of time. A datagram that two interfaces saw stays twice, and the seal turns one away.
class TimeOrder {
public:
    explicit TimeOrder(const Visit& visit) : visit_(&visit) {}

    void add(Moment moment, const Datagram& datagram) {
        waiting_.emplace(moment, Kept{datagram, {datagram.payload.begin(), datagram.payload.end()}});
        bytes_ += sizeof(Kept) + datagram.payload.size();
        while (bytes_ > most_bytes || waiting_.begin()->first < moment - longest_batch) {
            release_oldest();
            if (waiting_.empty()) {
                return;
            }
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

    struct Kept {
        Datagram datagram;
        Bytes payload;
    };

    void release_oldest() {
        const auto oldest = waiting_.extract(waiting_.begin());
        auto& [datagram, payload] = oldest.mapped();
        bytes_ -= sizeof(Kept) + payload.size();
        datagram.payload = payload;
        (*visit_)(oldest.key(), datagram);
    }

    const Visit* visit_;
    std::multimap<Moment, Kept> waiting_;
    std::size_t bytes_ = 0;
};

Result<Reading> read_pcap(Stream stream, const Visit& visit) {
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
    Reading reading;
    pcap_pkthdr* header = nullptr;
    const std::uint8_t* frame = nullptr;
    int status = 0;
    while ((status = pcap_next_ex(handle.get(), &header, &frame)) == 1) {
        ++reading.frames;
        if (const std::optional<Datagram> datagram = datagram_in({frame, header->caplen}, *framing)) {
            visit(moment_of(header->ts), *datagram);
        }
    }
    reading.damage = status == PCAP_ERROR ? cause_of_stop(handles_stream, pcap_geterr(handle.get())) : "";
    return reading;
}

/// An interface whose frames cannot be read is passed over, unless there is no other.
Result<Reading> read_pcapng(std::FILE* stream, const Visit& visit) {
    PcapngReader reader(stream);
    TimeOrder in_order(visit);
    Reading reading;
    std::optional<Error> unreadable;
    bool any_readable = false;
    auto frame = reader.next();
    for (; frame && *frame; frame = reader.next()) {
        ++reading.frames;
        const auto& [link_type, moment, bytes] = **frame;
        const Result<Framing> framing = framing_of(link_type);
        if (!framing) {
            unreadable = framing.error();
            continue;
        }
        any_readable = true;
        if (const std::optional<Datagram> datagram = datagram_in(bytes, *framing)) {
            in_order.add(moment, *datagram);
        }
        // One interface's packets are in order already, even if the clock was set back meanwhile.
        if (reader.interface_count() == 1) {
            in_order.flush();
        }
    }
    reading.damage = frame ? "" : cause_of_stop(stream, frame.error().message);
    in_order.flush();
    if (!reader.recognised()) {
        return not_packets(reading.damage);
    }
    return unreadable && !any_readable ? Result<Reading>(*unreadable) : reading;
}

} // namespace

Result<Reading> read_datagrams(const PacketFile& file, const Visit& visit) {
    Result<Stream> stream = open_stream(file);
    if (!stream) {
        return stream.error();
    }
    Moment now;
    const Visit forwards = [&](Moment moment, const Datagram& datagram) {
        now = std::max(now, moment);
        visit(now, datagram);
    };
    const bool is_pcapng = std::ungetc(std::getc(stream->get()), stream->get()) == PcapngReader::first_byte;
    return is_pcapng ? read_pcapng(stream->get(), forwards) : read_pcap(std::move(*stream), forwards);
}

} // namespace skerry::packets
