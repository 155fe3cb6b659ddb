#pragma once

#include "server/packets/datagram.hpp"

#include <vector>

namespace skerry::packets {

/// One of the ENet commands that bear on the game's messages.
struct Command {
    enum class Kind : std::uint8_t { reliable, unsequenced, acknowledgement };

    Kind kind{};
    net::Channel channel{};
    std::uint16_t sequence = 0; ///< Counted from 1 on each channel: its own, or the one that it acknowledges.
    ByteView bytes;
    /// Where `bytes` stand in their message, and its size. Only a fragment is less than the whole.
    std::size_t offset = 0;
    std::size_t total = 0;
};

/// Empty unless the whole payload is laid out as ENet's.
std::vector<Command> commands_in(ByteView payload);

} // namespace skerry::packets
