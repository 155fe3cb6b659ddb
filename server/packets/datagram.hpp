#pragma once

#include "shared/net/address.hpp"
#include "shared/net/wire.hpp"

#include <chrono>
#include <optional>

namespace skerry::packets {

using net::Bytes;
using net::ByteView;
/// By the clock of the machine that captured the packets.
using Moment = std::chrono::sys_time<std::chrono::microseconds>;

struct Datagram {
    net::Address from;
    net::Address to;
    ByteView payload;
    bool cut = false; ///< The snap length left out the end of the payload.
};

/// What stands before the IP header in each frame of a file.
struct Framing {
    std::size_t size = 0;
    std::optional<std::size_t> type_at; ///< Of the EtherType; absent where only the IP header tells.
};

/// Absent for anything but UDP over IPv4. Skerry's datagrams are too small for IP to split.
std::optional<Datagram> datagram_in(ByteView frame, Framing framing);

} // namespace skerry::packets
