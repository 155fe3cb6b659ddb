#include "shared/net/enet/syn_cookies.hpp"

#include <algorithm>

namespace skerry::net {
namespace {

/// ENet's channel for commands about the connection itself.
constexpr std::uint8_t no_channel = 0xFF;

/// Fails if the client's peer number does not fit in a ticket. 255 could make ENet's "no peer" value.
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

ENetProtocol verification_of(const ENetProtocolConnect& connect, const ConnectionId& connection) {
    ENetProtocol command{};
    command.verifyConnect = {.outgoingPeerID =
                                 ENET_HOST_TO_NET_16(connection.ticket & ENET_PROTOCOL_MAXIMUM_PEER_ID),
                             .incomingSessionID = connection.session(),
                             .outgoingSessionID = connection.session(),
                             // ENet would let the client choose. A larger MTU would give oversized datagrams,
                             // and a smaller one would make snapshot pages reliable.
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

Bytes SynCookies::answer(const ConnectionId& connection, const EnetDatagram& datagram, Time now) const {
    const EnetCommand& first = datagram.commands().front();
    if ((connection.ticket & ENET_PROTOCOL_MAXIMUM_PEER_ID) != ENET_PROTOCOL_MAXIMUM_PEER_ID) {
        // The client's acknowledgement of its cookie was lost, so send the cookie again in a ping.
        if (std::ranges::any_of(datagram.commands(), is_first_message)) {
            return with_cookie(connection, {}, ENET_PROTOCOL_COMMAND_PING, now);
        }
    } else if (first.kind() == ENET_PROTOCOL_COMMAND_CONNECT) {
        if (const std::optional<std::uint16_t> ticket = ticket_for(first.fields.connect)) {
            const ConnectionId offered{connection.route, *ticket};
            return with_cookie(offered, verification_of(first.fields.connect, offered),
                               ENET_PROTOCOL_COMMAND_VERIFY_CONNECT, now);
        }
    }
    return {};
}

bool SynCookies::is_returned_by(const EnetCommand& command, const ConnectionId& connection, Time now) const {
    if (command.kind() != ENET_PROTOCOL_COMMAND_ACKNOWLEDGE ||
        command.fields.header.channelID != no_channel) {
        return false;
    }
    const ENetProtocolAcknowledge& acknowledge = command.fields.acknowledge;
    const std::uint32_t cookie =
        std::uint32_t{acknowledge.receivedSentTime} << 16U | acknowledge.receivedReliableSequenceNumber;
    return cookie == cookie_for(connection, now) ||
           cookie == cookie_for(connection, now - RouteCookies::period);
}

std::uint32_t SynCookies::cookie_for(const ConnectionId& connection, Time now) const {
    return static_cast<std::uint32_t>(cookies_.cookie_for(connection.route, now, connection.ticket));
}

Bytes SynCookies::with_cookie(const ConnectionId& connection, ENetProtocol command, std::uint8_t kind,
                              Time now) const {
    const std::uint32_t cookie = cookie_for(connection, now);
    const auto recipient = static_cast<std::uint16_t>(
        ENET_PROTOCOL_HEADER_FLAG_SENT_TIME | (connection.ticket & ENET_PROTOCOL_HEADER_SESSION_MASK) |
        connection.remote_peer());
    const ENetProtocolHeader header{.peerID = ENET_HOST_TO_NET_16(recipient),
                                    .sentTime = static_cast<std::uint16_t>(cookie >> 16U)};
    command.header = {.command = static_cast<std::uint8_t>(kind | ENET_PROTOCOL_COMMAND_FLAG_ACKNOWLEDGE),
                      .channelID = no_channel,
                      .reliableSequenceNumber = static_cast<std::uint16_t>(cookie)};
    Bytes reply(sizeof(header) + enet_protocol_command_size(kind));
    std::memcpy(reply.data(), &header, sizeof(header));
    std::memcpy(&reply[sizeof(header)], &command, reply.size() - sizeof(header));
    return reply;
}

} // namespace skerry::net
