#include "tests/harness/raw_enet.hpp"

namespace skerry::test {
namespace {

void add_command(Bytes& datagram, std::uint8_t command, std::uint8_t channel,
                 std::initializer_list<std::size_t> pairs_of_bytes, ByteView data = {}) {
    datagram.insert(datagram.end(), {command, channel});
    for (const std::size_t pair : pairs_of_bytes) {
        datagram.insert(datagram.end(),
                        {static_cast<std::uint8_t>(pair >> 8U), static_cast<std::uint8_t>(pair)});
    }
    datagram.insert(datagram.end(), data.begin(), data.end());
}

} // namespace

Bytes connect_datagram(std::uint32_t connect_id, std::uint32_t mtu, std::uint8_t own_peer) {
    Bytes datagram{
        0x8F, 0xFF,     0,    0,    // no peer yet; a sent time
        0x82, 0xFF,     0,    1,    // CONNECT, to be acknowledged; no channel; sequence 1
        0,    own_peer, 0xFF, 0xFF, // the sender's peer; no sessions yet
    };
    // MTU, window, channels, both bandwidths, the throttle's three figures, the id, and the user's data.
    for (const std::uint32_t field : {mtu, 65536U, 3U, 0U, 0U, 5000U, 2U, 2U, connect_id, 0U}) {
        for (const unsigned shift : {24U, 16U, 8U, 0U}) {
            datagram.push_back(static_cast<std::uint8_t>(field >> shift));
        }
    }
    return datagram;
}

RawDatagram::RawDatagram(std::uint16_t recipient)
    : bytes{static_cast<std::uint8_t>(0x80U | recipient >> 8U), static_cast<std::uint8_t>(recipient), 0, 0} {}

RawDatagram& RawDatagram::acknowledge(std::uint8_t channel, std::uint16_t sequence, std::uint16_t sent_time) {
    add_command(bytes, 0x01, channel, {sequence, sequence, sent_time});
    return *this;
}

RawDatagram& RawDatagram::ping(std::uint16_t sequence) {
    add_command(bytes, 0x85, 0xFF, {sequence});
    return *this;
}

RawDatagram& RawDatagram::reliable(net::Channel channel, std::uint16_t sequence, ByteView data) {
    add_command(bytes, 0x86, static_cast<std::uint8_t>(channel), {sequence, data.size()}, data);
    return *this;
}

RawDatagram& RawDatagram::unreliable(net::Channel channel, std::uint16_t after, std::uint16_t sequence) {
    add_command(bytes, 0x07, static_cast<std::uint8_t>(channel), {after, sequence, 0});
    return *this;
}

RawDatagram& RawDatagram::fragment(net::Channel channel, std::uint16_t first_sequence,
                                   const FragmentPlace& place, ByteView data) {
    add_command(bytes, 0x88, static_cast<std::uint8_t>(channel),
                {first_sequence + place.number, first_sequence, data.size(), place.count >> 16U, place.count,
                 place.number >> 16U, place.number, place.total >> 16U, place.total, place.offset >> 16U,
                 place.offset},
                data);
    return *this;
}

std::optional<VerifyConnect> VerifyConnect::in(ByteView datagram) {
    if (datagram.size() != 48 || datagram[4] != 0x83) {
        return std::nullopt;
    }
    const auto pair_at = [&](std::size_t at) {
        return static_cast<std::uint16_t>(datagram[at] << 8U | datagram[at + 1]);
    };
    return VerifyConnect{static_cast<std::uint16_t>(datagram[11] << 12U | pair_at(8)), pair_at(6),
                         pair_at(2)};
}

RawDatagram VerifyConnect::acknowledgement() const {
    return RawDatagram(recipient).acknowledge(0xFF, sequence, sent_time);
}

} // namespace skerry::test
