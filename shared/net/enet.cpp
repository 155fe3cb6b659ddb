#include "shared/net/enet.hpp"

#include "shared/net/wire.hpp"

#include <cstring>

namespace skerry::net {
namespace {

/// Enough for the largest message at ENet's smallest MTU. ENet itself believes a count of a million, and
/// allocates a bit for each outside its own limit on waiting data.
constexpr std::uint32_t max_fragments = 32;

std::size_t payload_size(const ENetProtocol& command, int kind) {
    switch (kind) {
    case ENET_PROTOCOL_COMMAND_SEND_RELIABLE: return ENET_NET_TO_HOST_16(command.sendReliable.dataLength);
    case ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE: return ENET_NET_TO_HOST_16(command.sendUnreliable.dataLength);
    case ENET_PROTOCOL_COMMAND_SEND_UNSEQUENCED:
        return ENET_NET_TO_HOST_16(command.sendUnsequenced.dataLength);
    case ENET_PROTOCOL_COMMAND_SEND_FRAGMENT: return ENET_NET_TO_HOST_16(command.sendFragment.dataLength);
    default: return 0;
    }
}

/// Whether the command may reach ENet, which it may do amended.
bool vet(ENetProtocol& command, int kind) {
    switch (kind) {
    case ENET_PROTOCOL_COMMAND_CONNECT:
        // The connecting side chooses the MTU. More than ours would give large datagrams, and less would
        // make snapshot pages reliable.
        command.connect.mtu = ENET_HOST_TO_NET_32(max_datagram);
        return true;
    case ENET_PROTOCOL_COMMAND_SEND_FRAGMENT:
        return ENET_NET_TO_HOST_32(command.sendFragment.fragmentCount) <= max_fragments;
    // Under loss these leak waiting data until the peer receives nothing.
    case ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE_FRAGMENT: return false;
    default: return true;
    }
}

bool vet_commands(std::span<std::uint8_t> datagram) {
    if (datagram.empty()) {
        return false;
    }
    const bool has_time = (datagram[0] << 8 & ENET_PROTOCOL_HEADER_FLAG_SENT_TIME) != 0;
    std::size_t at = has_time ? sizeof(ENetProtocolHeader) : offsetof(ENetProtocolHeader, sentTime);
    while (at < datagram.size()) {
        const int kind = datagram[at] & ENET_PROTOCOL_COMMAND_MASK;
        const std::size_t size =
            kind < ENET_PROTOCOL_COMMAND_COUNT ? enet_protocol_command_size(datagram[at]) : 0;
        if (size == 0 || size > datagram.size() - at) {
            return false;
        }
        ENetProtocol command{};
        std::memcpy(&command, &datagram[at], size);
        if (!vet(command, kind)) {
            return false;
        }
        std::memcpy(&datagram[at], &command, size);
        at += size + payload_size(command, kind);
    }
    // ENet would act on the first commands of a datagram that was cut short.
    return at == datagram.size();
}

} // namespace

int ENET_CALLBACK screen_datagram(ENetHost* host, ENetEvent* /*event*/) {
    constexpr int pass_on = 0;
    constexpr int discard = 1;
    return vet_commands({host->receivedData, host->receivedDataLength}) ? pass_on : discard;
}

} // namespace skerry::net
