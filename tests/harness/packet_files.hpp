#pragma once

#include "shared/net/protocol.hpp"

#include <string>
#include <vector>

// Packet files laid out by hand, for the kinds and faults that tcpdump on loopback does not make.

namespace skerry::test {

/// A UDP datagram between two ports of 127.0.0.1, or of ::1.
struct Packet {
    std::uint16_t from = 0;
    std::uint16_t to = 0;
    Bytes payload;
    bool ipv6 = false;
};

/// The values are the link types of the file formats.
enum class Frames : std::uint16_t {
    loopback = 0,
    ethernet = 1,
    raw = 101,
    radio = 105,
    cooked = 113,
    cooked_2 = 276
};

/// The packets are a millisecond apart.
std::string pcap_of(const std::vector<Packet>& packets, Frames frames = Frames::ethernet,
                    std::uint32_t snap_length = 65535);
std::string pcapng_of(const std::vector<Packet>& packets, Frames frames);

} // namespace skerry::test
