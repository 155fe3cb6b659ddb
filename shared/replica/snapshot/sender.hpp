#pragma once

#include "shared/replica/pacing/staleness.hpp"
#include "shared/replica/snapshot/history.hpp"

#include <memory>

namespace skerry::replica {

/// A client is sent at most this many events a tick, first those about its own character and then the
/// nearest.
constexpr std::size_t max_events_per_tick = 96;

/// Cuts each tick into pages for one client. Make a new one for each connection. The senders of different
/// clients may work side by side on one history.
class SnapshotSender {
public:
    static constexpr std::size_t unlimited = std::numeric_limits<std::size_t>::max();

    explicit SnapshotSender(Seat seat);
    ~SnapshotSender();
    SnapshotSender(SnapshotSender&& other) noexcept;
    SnapshotSender& operator=(SnapshotSender&& other) noexcept;

    /// Gives the pages of one tick and its events, to be sent unreliably and unsequenced. `applied_input`
    /// numbers the last of this client's inputs that the state reflects, or is 0. The pages hold about
    /// `budget` bytes at most, nearest things first, and always include the client's own character. A budget
    /// of 0 gives no pages.
    std::vector<Bytes> pages(const SnapshotHistory& history, std::span<const world::Event> events,
                             std::uint32_t applied_input, std::size_t budget = unlimited);
    /// Gives the whole tick as plain, unnumbered pages, whatever has been acknowledged. Captures use this.
    std::vector<Bytes> pages(const State& state, std::span<const world::Event> events,
                             std::uint32_t applied_input);

    /// Says whether the budget kept anything out of the last tick.
    bool held_back() const;
    /// Gives the age of the updates that the client has acknowledged, and of the blocks that it has been
    /// sent. It visits every enemy.
    Staleness staleness(const SnapshotHistory& history) const;

    /// Takes the message's acknowledgements, and what it says that the client can unpack.
    void acknowledge(const Inputs& inputs);
    /// A client cannot skip a packed field that it does not know. If it knows fewer fields than this release,
    /// its acknowledgements are ignored, so it is sent plain pages.
    void acknowledge(std::span<const Acknowledgement> acknowledgements,
                     std::size_t known_fields = field_count);

private:
    class Impl;
    std::unique_ptr<Impl> impl_;
};

} // namespace skerry::replica
