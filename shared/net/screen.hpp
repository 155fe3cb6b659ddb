#pragma once

#include "shared/net/enet_datagram.hpp"

namespace skerry::net {

/// What one peer may make ENet keep and do.
struct Allowance {
    std::size_t channels = 0; ///< Counted from the control channel.
    std::size_t largest_packet = 0;
    /// How far a reliable command may be ahead of one that is missing. ENet walks a list of those that wait
    /// for each that arrives, and would itself let 28,000 wait.
    std::uint16_t window = 0;
    std::optional<std::size_t> commands; ///< In all. Absent for no limit.
};

/// Enough for a handshake, even that of a release with far larger keys.
constexpr Allowance stranger_allowance{.channels = 1, .largest_packet = 2048, .window = 4, .commands = 128};
constexpr Allowance client_allowance{channel_count, max_reliable_message + seal_overhead, 64};
/// A server may go on sending the largest map while one piece of it is lost.
constexpr Allowance server_allowance{channel_count, max_reliable_message + seal_overhead, 1024};

/// Makes the checks on one peer's commands that ENet leaves out. A command that fails is as good as lost, so
/// an honest peer that has run too far ahead just sends it again.
class Screen {
public:
    void allow(const Allowance& allowance) { allowance_ = allowance; }
    bool passes(const EnetCommand& command, const ENetPeer& peer);

private:
    bool fits(const EnetCommand& command, const ENetPeer& peer, std::size_t packet_size) const;
    bool is_in_window(const EnetCommand& command, const ENetPeer& peer, std::uint16_t sequence) const;
    bool takes_fragment(const EnetCommand& command, const ENetPeer& peer);

    Allowance allowance_ = stranger_allowance;
    std::size_t seen_ = 0;
    std::uint32_t stride_ = 0; ///< The size of every fragment but a packet's last. The first to come sets it.
};

} // namespace skerry::net
