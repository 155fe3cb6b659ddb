#pragma once

#include "shared/net/enet/enet.hpp"

namespace skerry::net {

/// Limits on how much memory and work one peer can demand of ENet.
struct PeerLimits {
    std::size_t channels = 0; ///< How many channels the peer may use, starting with the control channel.
    std::size_t largest_packet = 0;
    /// How far a reliable command may be ahead of a missing one. ENet walks its list of waiting commands for
    /// each one that arrives, and by itself would let 28,000 wait.
    std::uint16_t window = 0;
    std::optional<std::size_t> commands; ///< The most commands that the peer may ever send, if limited.
};

/// These limits are enough for a handshake, even one from a later release with far larger keys.
constexpr PeerLimits untrusted_limits{.channels = 1, .largest_packet = 2048, .window = 4, .commands = 128};
constexpr PeerLimits client_limits{channel_count, max_reliable_message + seal_overhead, 64};
/// The window is wide because a server may go on sending the largest map while one piece of it is lost.
constexpr PeerLimits server_limits{channel_count, max_reliable_message + seal_overhead, 1024};

/// Checks one peer's commands in ways that ENet does not. A rejected command is treated as lost, so an honest
/// peer that has run too far ahead simply sends it again.
class CommandFilter {
public:
    void set_limits(const PeerLimits& limits) { limits_ = limits; }
    bool passes(const EnetCommand& command, const ENetPeer& peer);

private:
    bool fits(const EnetCommand& command, const ENetPeer& peer, std::size_t packet_size) const;
    bool is_in_window(const EnetCommand& command, const ENetPeer& peer, std::uint16_t sequence) const;
    bool takes_fragment(const EnetCommand& command, const ENetPeer& peer);

    PeerLimits limits_ = untrusted_limits;
    std::size_t seen_ = 0;
    /// The size of all fragments but a packet's last, as the first fragment set it.
    std::uint32_t stride_ = 0;
};

} // namespace skerry::net
