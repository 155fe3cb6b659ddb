#pragma once

#include "server/host/upload/ceiling.hpp"
#include "server/host/upload/outbox.hpp"
#include "server/host/upload/reliable_queue.hpp"

#include <map>

namespace skerry::host {

/// Holds all that players are sent under the host's limits: one for each player, and one for them together.
/// On each tick it gives every player a fair share, sends the reliable messages that fit, and leaves the rest
/// of the share as the budget for pages. Bytes are counted as IP packets, with every header.
class Uplink {
public:
    Uplink(const UploadLimits& limits, Outbox& outbox)
        : limits_(limits), total_(limits.total), outbox_(&outbox) {}

    void add(net::PeerId peer) { flows_.try_emplace(peer, limits_.per_player); }
    /// Whatever waits for the peer is forgotten.
    void remove(net::PeerId peer) { flows_.erase(peer); }
    ReliableQueue& queue_of(net::PeerId peer) { return flows_.at(peer).queue; }

    /// Call this once a tick, after queueing its reliable messages and before making its pages.
    void begin_tick();
    /// Returns what the peer's pages may take on this tick, headers included. If it is 0, send none.
    std::size_t page_budget(net::PeerId peer) const;
    /// What pages take beyond their budget comes out of the next ticks' budgets. A page that would pass the
    /// player's ceiling is lost.
    void send_pages(net::PeerId peer, std::span<const Bytes> pages);

    /// Returns the bytes that the peer was sent in the last 30 ticks.
    std::int64_t bytes_a_second(net::PeerId peer) const { return flows_.at(peer).ceiling.last_second(); }

private:
    /// All that goes to one player.
    struct Flow {
        explicit Flow(UploadLimit limit) : ceiling(limit) {}

        Ceiling ceiling;
        ReliableQueue queue;
        std::int64_t share = 0;       ///< Of this tick.
        std::int64_t balance = 0;     ///< The shares less what was sent. A long message leaves it negative.
        std::int64_t page_budget = 0; ///< Of this tick.
        std::int64_t page_debt = 0;   ///< What pages have taken beyond their budgets.
        std::int64_t planned = 0;     ///< The estimate of what this tick has handed to the outbox.
        std::int64_t delayed = 0;     ///< What was planned lately, and the transport has yet to send.
        std::uint64_t counted = 0;    ///< The outbox's count, when it was last read.
        bool sent_a_piece = false;    ///< Of a catalogue, on this tick.

        std::int64_t wanted() const;
        std::int64_t least_for_pages() const;
        /// Pages give way while a reliable message waits.
        std::int64_t take_page_budget(bool gives_way);
    };

    void settle(net::PeerId peer, Flow& flow);
    void deal_shares();
    /// Returns false if a message has to wait for room in the total.
    bool send_reliable(net::PeerId peer, Flow& flow);
    void send(net::PeerId peer, Flow& flow, net::Channel channel, ByteView message);
    /// Visits every flow, beginning with the one whose turn it is to be served first.
    void in_turn(const auto& visit);

    UploadLimits limits_;
    Ceiling total_;
    Outbox* outbox_;
    std::map<net::PeerId, Flow> flows_;
    net::PeerId first_in_turn_{};
};

} // namespace skerry::host
