#pragma once

#include "shared/replica/snapshot_history.hpp"

#include <memory>

namespace skerry::replica {

/// Past this many in a tick, a client is sent those that name its own character first.
constexpr std::size_t max_events_per_tick = 96;

/// Cuts each tick into pages for one client. Make a new one for each connection.
class SnapshotSender {
public:
    static constexpr std::size_t unlimited = std::numeric_limits<std::size_t>::max();

    explicit SnapshotSender(Seat seat);
    ~SnapshotSender();
    SnapshotSender(SnapshotSender&& other) noexcept;
    SnapshotSender& operator=(SnapshotSender&& other) noexcept;

    /// The messages for one tick, each to be sent unreliably and unsequenced. They carry the tick's events
    /// too. `applied_input` numbers the last of this client's inputs that the state reflects; 0 for none.
    /// They hold about `budget` bytes at most, nearest things first, and always the client's own character.
    std::vector<Bytes> pages(SnapshotHistory& history, std::span<const world::Event> events,
                             std::uint32_t applied_input, std::size_t budget = unlimited);
    /// The whole tick, plain and unnumbered, whatever has been acknowledged.
    std::vector<Bytes> pages(const State& state, std::span<const world::Event> events,
                             std::uint32_t applied_input);

    /// Whether the budget kept anything out of the last tick.
    bool held_back() const;

    void acknowledge(std::span<const Acknowledgement> acknowledgements);

private:
    class Impl;
    std::unique_ptr<Impl> impl_;
};

} // namespace skerry::replica
