#pragma once

#include "server/packets/commands.hpp"

#include <map>

namespace skerry::packets {

/// What the receiver of one reliable channel does: it takes each command once and in order, and joins
/// fragments into messages.
class ReliableStream {
public:
    /// Takes a reliable command, or the receiver's acknowledgement of one. Gives the messages now complete.
    std::vector<Bytes> add(const Command& command);
    /// How many commands the receiver acknowledged that never came by here. The stream goes on without them.
    std::size_t missed() const { return missed_; }

private:
    struct Piece {
        Bytes bytes;
        std::size_t offset = 0;
        std::size_t total = 0;
        bool missed = false;
    };

    void join(const Piece& piece, std::vector<Bytes>& complete);

    std::uint16_t next_ = 1;
    std::map<std::uint16_t, Piece> waiting_;
    Bytes partial_;
    std::size_t missed_ = 0;
};

} // namespace skerry::packets
