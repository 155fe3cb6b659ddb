#include "shared/net/enet_datagram.hpp"

namespace skerry::net {
namespace {

std::size_t payload_size(const EnetCommand& command) {
    const ENetProtocol& fields = command.fields;
    switch (command.kind()) {
    case ENET_PROTOCOL_COMMAND_SEND_RELIABLE: return ENET_NET_TO_HOST_16(fields.sendReliable.dataLength);
    case ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE: return ENET_NET_TO_HOST_16(fields.sendUnreliable.dataLength);
    case ENET_PROTOCOL_COMMAND_SEND_UNSEQUENCED:
        return ENET_NET_TO_HOST_16(fields.sendUnsequenced.dataLength);
    case ENET_PROTOCOL_COMMAND_SEND_FRAGMENT:
    case ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE_FRAGMENT:
        return ENET_NET_TO_HOST_16(fields.sendFragment.dataLength);
    default: return 0;
    }
}

std::optional<EnetCommand> first_command(ByteView bytes) {
    const bool known = (bytes[0] & ENET_PROTOCOL_COMMAND_MASK) < ENET_PROTOCOL_COMMAND_COUNT;
    const std::size_t size = known ? enet_protocol_command_size(bytes[0]) : 0;
    if (size == 0 || size > bytes.size()) {
        return std::nullopt;
    }
    EnetCommand command;
    std::memcpy(&command.fields, bytes.data(), size);
    if (payload_size(command) > bytes.size() - size) {
        return std::nullopt;
    }
    command.bytes = bytes.first(size + payload_size(command));
    return command;
}

} // namespace

std::optional<EnetDatagram> EnetDatagram::parse(std::span<std::uint8_t> bytes) {
    if (bytes.size() <= sizeof(ENetProtocolHeader) ||
        (bytes[0] << 8 & ENET_PROTOCOL_HEADER_FLAG_COMPRESSED) != 0) {
        return std::nullopt;
    }
    const bool has_time = (bytes[0] << 8 & ENET_PROTOCOL_HEADER_FLAG_SENT_TIME) != 0;
    EnetDatagram datagram;
    datagram.bytes_ = bytes;
    datagram.header_size_ = has_time ? sizeof(ENetProtocolHeader) : offsetof(ENetProtocolHeader, sentTime);
    for (ByteView rest = bytes.subspan(datagram.header_size_); !rest.empty();) {
        const std::optional<EnetCommand> command = first_command(rest);
        if (!command || datagram.count_ == datagram.commands_.size()) {
            return std::nullopt;
        }
        datagram.commands_[datagram.count_++] = *command;
        rest = rest.subspan(command->bytes.size());
    }
    return datagram;
}

std::uint16_t EnetDatagram::recipient() const {
    return static_cast<std::uint16_t>((bytes_[0] << 8 | bytes_[1]) & ~ENET_PROTOCOL_HEADER_FLAG_MASK);
}

void EnetDatagram::readdress(std::uint16_t peer) {
    bytes_[0] = static_cast<std::uint8_t>((bytes_[0] & ~(ENET_PROTOCOL_MAXIMUM_PEER_ID >> 8)) | peer >> 8);
    bytes_[1] = static_cast<std::uint8_t>(peer);
}

} // namespace skerry::net
