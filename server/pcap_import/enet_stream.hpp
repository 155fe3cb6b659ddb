#pragma once

#include "shared/net/protocol.hpp"

#include <map>
#include <vector>

namespace skerry::pcap_import {

/// An ENet command that carries all or part of a message, or acknowledges such a command.
struct Command {
    enum class Kind : std::uint8_t { reliable, unsequenced, acknowledgement };

    Kind kind{};
    net::Channel channel{};
    std::uint16_t sequence = 0; ///< Its number, or the one that it acknowledges. Each channel starts at 1.
    ByteView bytes;
    /// The offset of `bytes` in their message, and that message's size. These matter only for a fragment.
    std::size_t offset = 0;
    std::size_t total = 0;
};

/// Parses a UDP payload. Returns no commands unless the whole payload is valid ENet.
std::vector<Command> commands_in(ByteView payload);

/// Reassembles one reliable channel as its receiver did: it takes each command once and in order, and joins
/// fragments into messages.
class ReliableStream {
public:
    /// Takes a reliable command, or the receiver's acknowledgement of one. Returns the messages now complete.
    std::vector<Bytes> add(const Command& command);
    /// Counts the commands that the receiver acknowledged but the file lacks. The stream skips them.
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

} // namespace skerry::pcap_import
