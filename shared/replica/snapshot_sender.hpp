#pragma once

#include "shared/replica/packed/acknowledged.hpp"
#include "shared/replica/snapshot_history.hpp"

namespace skerry::replica {

/// Past this many in a tick, a client is sent those that name its own character first.
constexpr std::size_t max_events_per_tick = 96;

/// Cuts each tick into pages for one client. Make a new one for each connection.
class SnapshotSender {
public:
    explicit SnapshotSender(Seat seat) : seat_(seat) {}

    /// The messages for one tick, each to be sent unreliably and unsequenced. They carry the tick's events
    /// too. `applied_input` numbers the last of this client's inputs that the state reflects; 0 for none.
    std::vector<Bytes> pages(SnapshotHistory& history, std::span<const world::Event> events,
                             std::uint32_t applied_input);
    /// The same, but all plain, whatever has been acknowledged.
    std::vector<Bytes> pages(const State& state, std::span<const world::Event> events,
                             std::uint32_t applied_input);

    void acknowledge(std::span<const Acknowledgement> acknowledgements);

private:
    void remember(const State& state, std::span<const world::Event> events);

    Seat seat_;
    std::uint32_t epoch_ = 0;
    std::vector<NumberedEvent> recent_events_;
    packed::Acknowledged acknowledged_;
};

} // namespace skerry::replica
