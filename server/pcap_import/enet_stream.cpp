#include "server/pcap_import/enet_stream.hpp"

#include "shared/net/enet/enet.hpp"

#include <utility>

namespace skerry::pcap_import {
namespace {

/// Returns nothing for the commands that neither carry nor acknowledge a message.
std::optional<Command> interpret(const net::EnetCommand& wire) {
    Command command{.kind = Command::Kind::reliable,
                    .channel = static_cast<net::Channel>(wire.fields.header.channelID),
                    .sequence = wire.sequence(),
                    .bytes = wire.data,
                    .total = wire.data.size()};
    switch (wire.kind()) {
    case ENET_PROTOCOL_COMMAND_SEND_RELIABLE: break;
    case ENET_PROTOCOL_COMMAND_ACKNOWLEDGE: command.kind = Command::Kind::acknowledgement; break;
    case ENET_PROTOCOL_COMMAND_SEND_UNSEQUENCED: command.kind = Command::Kind::unsequenced; break;
    case ENET_PROTOCOL_COMMAND_SEND_FRAGMENT:
        command.offset = ENET_NET_TO_HOST_32(wire.fields.sendFragment.fragmentOffset);
        command.total = ENET_NET_TO_HOST_32(wire.fields.sendFragment.totalLength);
        break;
    default: return std::nullopt;
    }
    return wire.fields.header.channelID < net::channel_count ? std::optional(command) : std::nullopt;
}

/// Sequence numbers wrap round, so one that is further ahead than this is a copy of an old one.
constexpr std::uint16_t furthest_ahead = 0x7fff;
constexpr std::size_t largest_message = net::max_reliable_message + net::seal_overhead;

} // namespace

std::vector<Command> commands_in(ByteView payload) {
    if (payload.size() < sizeof(ENetProtocolHeader) ||
        (payload[0] << 8 & ENET_PROTOCOL_HEADER_FLAG_COMPRESSED) != 0) {
        return {};
    }
    std::vector<Command> commands;
    for (ByteView rest = payload.subspan(net::EnetDatagram::header_size(payload)); !rest.empty();) {
        const std::optional<net::EnetCommand> wire = net::EnetCommand::parse(rest);
        if (!wire) {
            return {};
        }
        if (const std::optional<Command> command = interpret(*wire)) {
            commands.push_back(*command);
        }
        rest = rest.subspan(wire->bytes.size());
    }
    return commands;
}

std::vector<Bytes> ReliableStream::add(const Command& command) {
    if (static_cast<std::uint16_t>(command.sequence - next_) <= furthest_ahead) {
        waiting_.try_emplace(command.sequence, Piece{{command.bytes.begin(), command.bytes.end()},
                                                     command.offset,
                                                     command.total,
                                                     command.kind == Command::Kind::acknowledgement});
    }
    std::vector<Bytes> complete;
    for (; waiting_.contains(next_); ++next_) {
        join(waiting_.extract(next_).mapped(), complete);
    }
    return complete;
}

// A message's fragments have consecutive sequence numbers, so in order each begins where the last ended.
void ReliableStream::join(const Piece& piece, std::vector<Bytes>& complete) {
    missed_ += piece.missed ? 1 : 0;
    if (piece.offset != partial_.size() || piece.missed) {
        partial_.clear();
    }
    if (piece.offset != partial_.size() || piece.missed || piece.total > largest_message) {
        return;
    }
    partial_.insert(partial_.end(), piece.bytes.begin(), piece.bytes.end());
    if (partial_.size() >= piece.total) {
        complete.push_back(std::exchange(partial_, {}));
    }
}

} // namespace skerry::pcap_import
