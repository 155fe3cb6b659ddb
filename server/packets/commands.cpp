#include "server/packets/commands.hpp"

#include <enet/enet.h>

#include <cstring>

namespace skerry::packets {
namespace {

/// A command as it is laid out: what it says, if that matters here, and how much data follows it.
struct Laid {
    std::optional<Command> command;
    std::size_t data_size = 0;
};

Laid interpret(const ENetProtocol& wire) {
    using enum Command::Kind;
    const auto channel = static_cast<net::Channel>(wire.header.channelID);
    const std::uint16_t sequence = ENET_NET_TO_HOST_16(wire.header.reliableSequenceNumber);
    const auto whole = [&](Command::Kind kind, std::size_t size) {
        return Laid{Command{.kind = kind, .channel = channel, .sequence = sequence, .total = size}, size};
    };
    switch (wire.header.command & ENET_PROTOCOL_COMMAND_MASK) {
    case ENET_PROTOCOL_COMMAND_ACKNOWLEDGE: return whole(acknowledgement, 0);
    case ENET_PROTOCOL_COMMAND_SEND_RELIABLE:
        return whole(reliable, ENET_NET_TO_HOST_16(wire.sendReliable.dataLength));
    case ENET_PROTOCOL_COMMAND_SEND_UNSEQUENCED:
        return whole(unsequenced, ENET_NET_TO_HOST_16(wire.sendUnsequenced.dataLength));
    case ENET_PROTOCOL_COMMAND_SEND_FRAGMENT:
        return {Command{.kind = reliable,
                        .channel = channel,
                        .sequence = sequence,
                        .offset = ENET_NET_TO_HOST_32(wire.sendFragment.fragmentOffset),
                        .total = ENET_NET_TO_HOST_32(wire.sendFragment.totalLength)},
                ENET_NET_TO_HOST_16(wire.sendFragment.dataLength)};
    case ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE:
        return {.data_size = ENET_NET_TO_HOST_16(wire.sendUnreliable.dataLength)};
    default: return {};
    }
}

std::size_t command_size(std::uint8_t first_byte) {
    const bool known = (first_byte & ENET_PROTOCOL_COMMAND_MASK) < ENET_PROTOCOL_COMMAND_COUNT;
    return known ? enet_protocol_command_size(first_byte) : 0;
}

} // namespace

std::vector<Command> commands_in(ByteView payload) {
    if (payload.size() < sizeof(ENetProtocolHeader)) {
        return {};
    }
    const bool has_time = (payload[0] << 8 & ENET_PROTOCOL_HEADER_FLAG_SENT_TIME) != 0;
    ByteView rest =
        payload.subspan(has_time ? sizeof(ENetProtocolHeader) : offsetof(ENetProtocolHeader, sentTime));
    std::vector<Command> commands;
    while (!rest.empty()) {
        const std::size_t size = command_size(rest[0]);
        if (size == 0 || size > rest.size()) {
            return {};
        }
        ENetProtocol wire{};
        std::memcpy(&wire, rest.data(), size);
        auto [command, data_size] = interpret(wire);
        if (data_size > rest.size() - size) {
            return {};
        }
        if (command && wire.header.channelID < net::channel_count) {
            command->bytes = rest.subspan(size, data_size);
            commands.push_back(*command);
        }
        rest = rest.subspan(size + data_size);
    }
    return commands;
}

} // namespace skerry::packets
