#pragma once

#include "shared/net/protocol.hpp"
#include "shared/replica/snapshot/sender.hpp"
#include "shared/world/catalogue.hpp"
#include "tests/view_bench/fight.hpp"

#include <functional>

namespace skerry::view_bench {

/// Stands in for a server with one client, in seat 0. It has no socket.
class HordeServer {
public:
    /// The client is sent at most `budget` bytes of pages on each tick.
    HordeServer(std::unique_ptr<Fight> fight, std::size_t budget)
        : fight_(std::move(fight)), budget_(budget) {}

    /// Advances a tick, and returns what the client is sent.
    std::vector<net::Message> tick();
    void receive(const net::Message& message);
    Ticks now() const { return state_.tick; }
    const Fight& fight() const { return *fight_; }
    std::size_t enemies() const { return state_.enemies.size(); }
    std::ptrdiff_t kills() const { return kills_; }

    /// Is called after each step.
    std::function<void(const sim::World&, std::span<const world::Event>)> on_tick;

private:
    std::vector<net::Message> greeting();

    std::unique_ptr<Fight> fight_;
    std::size_t budget_;
    replica::State state_;
    replica::SnapshotHistory history_;
    replica::SnapshotSender sender_{Seat{}};
    std::uint32_t applied_input_ = 0;
    std::ptrdiff_t kills_ = 0;
};

} // namespace skerry::view_bench
