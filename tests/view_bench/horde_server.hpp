#pragma once

#include "server/scenario/scenario.hpp"
#include "shared/net/protocol.hpp"
#include "shared/replica/snapshot/sender.hpp"
#include "shared/world/catalogue.hpp"

namespace skerry::view_bench {

/// An arena that fills the window at the widest zoom, where four players mow a horde that is kept up to
/// strength. It stands in for a server, with one client in seat 0, and has no socket.
class HordeServer {
public:
    HordeServer();

    /// What a player in that seat does at that time.
    static world::Input input_of(Seat seat, Ticks now);
    /// Advances a tick, and returns what the client is sent.
    std::vector<net::Message> tick();
    void receive(const net::Message& message);
    Ticks now() const { return state_.tick; }
    int kills() const { return kills_; }

private:
    std::vector<net::Message> greeting();

    scenario::Scenario scenario_;
    sim::WorldPtr world_;
    sim::TickInput next_;
    replica::State state_;
    replica::SnapshotHistory history_;
    replica::SnapshotSender sender_{Seat{}};
    std::uint32_t applied_input_ = 0;
    Random random_{1};
    int kills_ = 0;
};

} // namespace skerry::view_bench
