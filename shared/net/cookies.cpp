#include "shared/net/cookies.hpp"

#include "shared/net/crypto.hpp"

#include <sodium.h>

#include <algorithm>

namespace skerry::net {
namespace {

/// ENet's channel for commands about the connection itself.
constexpr std::uint8_t no_channel = 0xFF;

/// Absent if the client's number for the connection has no room in a ticket. With 255, a ticket could read as
/// ENet's "no peer".
std::optional<std::uint16_t> ticket_for(const ENetProtocolConnect& connect) {
    const std::uint16_t remote_peer = ENET_NET_TO_HOST_16(connect.outgoingPeerID);
    if (remote_peer >= 0xFF) {
        return std::nullopt;
    }
    // The client counts its connects in this id, in its own byte order.
    const auto id = std::bit_cast<std::array<std::uint8_t, 4>>(enet_uint32{connect.connectID});
    const unsigned count = id[0] ^ id[3];
    return static_cast<std::uint16_t>((count & 3U) << ENET_PROTOCOL_HEADER_SESSION_SHIFT |
                                      (count >> 2U & 15U) << 8U | remote_peer);
}

ENetProtocol verification_of(const ENetProtocolConnect& connect, const Origin& origin) {
    ENetProtocol command{};
    command.verifyConnect = {.outgoingPeerID =
                                 ENET_HOST_TO_NET_16(origin.ticket & ENET_PROTOCOL_MAXIMUM_PEER_ID),
                             .incomingSessionID = origin.session(),
                             .outgoingSessionID = origin.session(),
                             // Left to ENet, the client would choose. More than ours would give large
                             // datagrams, and less would make snapshot pages reliable.
                             .mtu = ENET_HOST_TO_NET_32(max_datagram),
                             .windowSize = ENET_HOST_TO_NET_32(ENET_PROTOCOL_MAXIMUM_WINDOW_SIZE),
                             .channelCount = ENET_HOST_TO_NET_32(channel_count),
                             .packetThrottleInterval = connect.packetThrottleInterval,
                             .packetThrottleAcceleration = connect.packetThrottleAcceleration,
                             .packetThrottleDeceleration = connect.packetThrottleDeceleration,
                             .connectID = connect.connectID};
    return command;
}

bool is_first_message(const EnetCommand& command) {
    const bool reliable = command.kind() == ENET_PROTOCOL_COMMAND_SEND_RELIABLE ||
                          command.kind() == ENET_PROTOCOL_COMMAND_SEND_FRAGMENT;
    return reliable && Channel{command.fields.header.channelID} == Channel::control &&
           command.sequence() == 1;
}

} // namespace

Cookies::Cookies() {
    static_assert(sizeof(key_) == crypto_shorthash_KEYBYTES);
    fill_randomly(key_);
}

void Cookies::answer(ENetHost& host, const Origin& origin, const EnetDatagram& datagram, Time now) const {
    const EnetCommand& first = datagram.commands().front();
    if ((origin.ticket & ENET_PROTOCOL_MAXIMUM_PEER_ID) != ENET_PROTOCOL_MAXIMUM_PEER_ID) {
        // The client has its answer, but its acknowledgement was lost. It will acknowledge a ping as well.
        if (std::ranges::any_of(datagram.commands(), is_first_message)) {
            send(host, origin, {}, ENET_PROTOCOL_COMMAND_PING, now);
        }
    } else if (first.kind() == ENET_PROTOCOL_COMMAND_CONNECT) {
        if (const std::optional<std::uint16_t> ticket = ticket_for(first.fields.connect)) {
            const Origin offered{origin.host, origin.port, *ticket};
            send(host, offered, verification_of(first.fields.connect, offered),
                 ENET_PROTOCOL_COMMAND_VERIFY_CONNECT, now);
        }
    }
}

bool Cookies::is_returned_by(const EnetCommand& command, const Origin& origin, Time now) const {
    if (command.kind() != ENET_PROTOCOL_COMMAND_ACKNOWLEDGE ||
        command.fields.header.channelID != no_channel) {
        return false;
    }
    const ENetProtocolAcknowledge& acknowledge = command.fields.acknowledge;
    const std::uint32_t cookie =
        std::uint32_t{acknowledge.receivedSentTime} << 16U | acknowledge.receivedReliableSequenceNumber;
    return cookie == cookie_for(origin, now) || cookie == cookie_for(origin, now - period);
}

std::uint32_t Cookies::cookie_for(const Origin& origin, Time now) const {
    const auto input = std::bit_cast<std::array<std::uint8_t, 12>>(
        std::array<std::uint32_t, 3>{origin.host, std::uint32_t{origin.port} << 16U | origin.ticket,
                                     static_cast<std::uint32_t>(now.time_since_epoch() / period)});
    std::array<std::uint8_t, crypto_shorthash_BYTES> hash{};
    crypto_shorthash(hash.data(), input.data(), input.size(), key_.data());
    return static_cast<std::uint32_t>(std::bit_cast<std::uint64_t>(hash));
}

void Cookies::send(ENetHost& host, const Origin& origin, ENetProtocol command, std::uint8_t kind,
                   Time now) const {
    const std::uint32_t cookie = cookie_for(origin, now);
    const auto recipient = static_cast<std::uint16_t>(ENET_PROTOCOL_HEADER_FLAG_SENT_TIME |
                                                      (origin.ticket & ENET_PROTOCOL_HEADER_SESSION_MASK) |
                                                      origin.remote_peer());
    ENetProtocolHeader header{.peerID = ENET_HOST_TO_NET_16(recipient),
                              .sentTime = static_cast<std::uint16_t>(cookie >> 16U)};
    command.header = {.command = static_cast<std::uint8_t>(kind | ENET_PROTOCOL_COMMAND_FLAG_ACKNOWLEDGE),
                      .channelID = no_channel,
                      .reliableSequenceNumber = static_cast<std::uint16_t>(cookie)};
    const std::array buffers{ENetBuffer{.data = &header, .dataLength = sizeof(header)},
                             ENetBuffer{.data = &command, .dataLength = enet_protocol_command_size(kind)}};
    const ENetAddress address{.host = origin.host, .port = origin.port};
    host.totalSentData +=
        std::max(enet_socket_send(host.socket, &address, buffers.data(), buffers.size()), 0);
}

} // namespace skerry::net
