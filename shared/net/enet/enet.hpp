#pragma once

#include "shared/core/errors.hpp"
#include "shared/net/protocol.hpp"

#include <enet/enet.h>

#include <array>
#include <bit>
#include <cstring>
#include <memory>
#include <optional>

// Set-up of the ENet library, and a parser of its datagrams. This header includes ENet's, so no header
// outside this folder may include it.

namespace skerry::net {

/// Initialises ENet. It is safe to call from any thread, any number of times.
void start_enet();

/// Sets ENet's clock from the steady clock. Call this before each ENet call that reads the time.
void sync_enet_clock();

using HostPtr = std::unique_ptr<ENetHost, void (*)(ENetHost*)>;

/// Makes a host with Skerry's settings and no socket, which sends and receives only under a
/// `platform::EnetHook`. Fails if this build of ENet cannot be hooked.
Result<HostPtr> make_host(std::size_t peers, std::size_t waiting_data);

/// ENet is never told a real address. A peer's address is its own index, by which the hook finds its route.
inline ENetAddress handle_of(const ENetPeer& peer) {
    return {.host = peer.incomingPeerID, .port = 0};
}

inline void send_or_free(ENetPeer& peer, Channel channel, ENetPacket* packet) {
    // ENet owns the packet only after success.
    if (enet_peer_send(&peer, static_cast<enet_uint8>(channel), packet) != 0) {
        enet_packet_destroy(packet);
    }
}

/// Puts a free peer into the connected state, as ENet's own handshake would. That handshake cannot be used,
/// because it allocates a peer before the sender has proved its address.
void adopt_peer(ENetPeer& peer, std::uint16_t remote_peer, std::uint8_t session);

/// One command of ENet's wire protocol. A datagram holds a header and then several commands.
struct EnetCommand {
    ENetProtocol fields{}; ///< In network byte order.
    ByteView bytes;        ///< The whole command within the datagram, including `data`.
    ByteView data;

    /// Reads the first command in `bytes`, which must not be empty. Fails if it is unknown or cut short.
    static std::optional<EnetCommand> parse(ByteView bytes);
    int kind() const { return fields.header.command & ENET_PROTOCOL_COMMAND_MASK; }
    std::uint16_t sequence() const { return ENET_NET_TO_HOST_16(fields.header.reliableSequenceNumber); }
};

/// A received datagram, which can be inspected and edited in place before ENet reads it.
class EnetDatagram {
public:
    /// Fails unless the whole datagram is laid out as ENet would send it. ENet itself would act on the first
    /// commands of a truncated datagram, and on hundreds of commands in one.
    static std::optional<EnetDatagram> parse(std::span<std::uint8_t> bytes);
    static std::size_t header_size(ByteView bytes);

    /// Returns the header without its flags: 2 bits of session, above 12 bits that name the receiving peer.
    std::uint16_t recipient() const;
    void readdress(std::uint16_t peer);
    std::span<const EnetCommand> commands() const { return std::span(commands_).first(count_); }

    /// Removes the unwanted commands and returns the datagram's new size. This object is then unusable.
    template <typename Predicate>
    std::size_t keep_only(const Predicate& wanted) {
        std::size_t size = header_size_;
        for (const EnetCommand& command : commands()) {
            if (wanted(command)) {
                std::memmove(&bytes_[size], command.bytes.data(), command.bytes.size());
                size += command.bytes.size();
            }
        }
        return size;
    }

private:
    std::span<std::uint8_t> bytes_;
    std::size_t header_size_ = 0;
    std::array<EnetCommand, ENET_PROTOCOL_MAXIMUM_PACKET_COMMANDS> commands_;
    std::size_t count_ = 0;
};

} // namespace skerry::net
