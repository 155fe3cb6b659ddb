#include "shared/net/enet/command_filter.hpp"

#include <algorithm>

namespace skerry::net {
namespace {

/// The fragment size at ENet's smallest MTU. ENet itself would accept a packet of a million fragments.
constexpr std::size_t least_stride =
    ENET_PROTOCOL_MINIMUM_MTU - sizeof(ENetProtocolHeader) - sizeof(ENetProtocolSendFragment);

/// Sequence numbers wrap round, so one that is further ahead than this is a copy of an old one.
constexpr std::uint16_t half_of_all_sequences = 0x8000;

} // namespace

bool CommandFilter::passes(const EnetCommand& command, const ENetPeer& peer) {
    if (limits_.commands && ++seen_ > *limits_.commands) {
        return false;
    }
    switch (command.kind()) {
    case ENET_PROTOCOL_COMMAND_SEND_RELIABLE:
        return fits(command, peer, command.data.size()) && is_in_window(command, peer, command.sequence());
    case ENET_PROTOCOL_COMMAND_SEND_UNSEQUENCED: return fits(command, peer, command.data.size());
    case ENET_PROTOCOL_COMMAND_SEND_FRAGMENT: return takes_fragment(command, peer);
    // The protocol never uses unreliable commands. ENet queues them without bound, and leaks lost ones.
    case ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE:
    case ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE_FRAGMENT:
    case ENET_PROTOCOL_COMMAND_CONNECT: return false;
    default: return true;
    }
}

bool CommandFilter::fits(const EnetCommand& command, const ENetPeer& peer, std::size_t packet_size) const {
    return command.fields.header.channelID < std::min(limits_.channels, peer.channelCount) &&
           packet_size <= limits_.largest_packet;
}

bool CommandFilter::is_in_window(const EnetCommand& command, const ENetPeer& peer,
                                 std::uint16_t sequence) const {
    ENetChannel& channel = peer.channels[command.fields.header.channelID];
    const auto ahead = static_cast<std::uint16_t>(sequence - channel.incomingReliableSequenceNumber);
    // ENet acknowledges an old command again, but does not store it.
    if (ahead >= half_of_all_sequences) {
        return true;
    }
    // The list's length is checked too: a command whose number a fragmented packet covers never leaves it.
    return ahead <= limits_.window && enet_list_size(&channel.incomingReliableCommands) <= limits_.window;
}

// ENet counts a packet's fragments but never checks their offsets. It does require them to agree on the count
// and the total, so if each lies where one stride puts it, they cover every byte exactly once.
bool CommandFilter::takes_fragment(const EnetCommand& command, const ENetPeer& peer) {
    const ENetProtocolSendFragment& fragment = command.fields.sendFragment;
    const std::uint64_t count = ENET_NET_TO_HOST_32(fragment.fragmentCount);
    const std::uint64_t number = ENET_NET_TO_HOST_32(fragment.fragmentNumber);
    const std::uint64_t total = ENET_NET_TO_HOST_32(fragment.totalLength);
    const std::uint64_t offset = ENET_NET_TO_HOST_32(fragment.fragmentOffset);
    const std::uint64_t length = command.data.size();
    const std::uint64_t stride = number == 0 ? length : offset / number;
    const bool in_place = stride >= least_stride && (stride_ == 0 || stride == stride_) && offset < total &&
                          offset == number * stride && length == std::min(stride, total - offset) &&
                          count == (total + stride - 1) / stride;
    if (!in_place || !fits(command, peer, total) ||
        !is_in_window(command, peer, ENET_NET_TO_HOST_16(fragment.startSequenceNumber))) {
        return false;
    }
    stride_ = static_cast<std::uint32_t>(stride);
    return true;
}

} // namespace skerry::net
