#include "shared/net/screen.hpp"

#include <algorithm>

namespace skerry::net {
namespace {

/// What ENet cuts packets into at its smallest MTU. ENet itself believes in a million fragments.
constexpr std::size_t least_stride =
    ENET_PROTOCOL_MINIMUM_MTU - sizeof(ENetProtocolHeader) - sizeof(ENetProtocolSendFragment);

/// Sequence numbers wrap round, so one that is further ahead than this is a copy of an old one.
constexpr std::uint16_t half_of_all_sequences = 0x8000;

} // namespace

bool Screen::passes(const EnetCommand& command, const ENetPeer& peer) {
    if (allowance_.commands && ++seen_ > *allowance_.commands) {
        return false;
    }
    switch (command.kind()) {
    case ENET_PROTOCOL_COMMAND_SEND_RELIABLE:
        return fits(command, peer, ENET_NET_TO_HOST_16(command.fields.sendReliable.dataLength)) &&
               is_in_window(command, peer, command.sequence());
    case ENET_PROTOCOL_COMMAND_SEND_UNSEQUENCED:
        return fits(command, peer, ENET_NET_TO_HOST_16(command.fields.sendUnsequenced.dataLength));
    case ENET_PROTOCOL_COMMAND_SEND_FRAGMENT: return takes_fragment(command, peer);
    // The protocol has no use for these two. They wait in a list without bound, and leak when they are lost.
    case ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE:
    case ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE_FRAGMENT:
    case ENET_PROTOCOL_COMMAND_CONNECT: return false;
    default: return true;
    }
}

bool Screen::fits(const EnetCommand& command, const ENetPeer& peer, std::size_t packet_size) const {
    return command.fields.header.channelID < std::min(allowance_.channels, peer.channelCount) &&
           packet_size <= allowance_.largest_packet;
}

bool Screen::is_in_window(const EnetCommand& command, const ENetPeer& peer, std::uint16_t sequence) const {
    ENetChannel& channel = peer.channels[command.fields.header.channelID];
    const auto ahead = static_cast<std::uint16_t>(sequence - channel.incomingReliableSequenceNumber);
    // ENet acknowledges an old one again, and keeps nothing of it.
    if (ahead >= half_of_all_sequences) {
        return true;
    }
    // The list is counted too, because commands whose numbers a fragmented packet covers never leave it.
    return ahead <= allowance_.window &&
           enet_list_size(&channel.incomingReliableCommands) <= allowance_.window;
}

// ENet counts a packet's fragments and never looks where they lie. It does hold them all to one count and one
// total, so if each is where one stride puts it, they cover every byte once.
bool Screen::takes_fragment(const EnetCommand& command, const ENetPeer& peer) {
    const ENetProtocolSendFragment& fragment = command.fields.sendFragment;
    const std::uint64_t count = ENET_NET_TO_HOST_32(fragment.fragmentCount);
    const std::uint64_t number = ENET_NET_TO_HOST_32(fragment.fragmentNumber);
    const std::uint64_t total = ENET_NET_TO_HOST_32(fragment.totalLength);
    const std::uint64_t offset = ENET_NET_TO_HOST_32(fragment.fragmentOffset);
    const std::uint64_t length = ENET_NET_TO_HOST_16(fragment.dataLength);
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
