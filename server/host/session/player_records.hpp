#pragma once

#include "server/host/session/seats.hpp"
#include "server/host/storage/save.hpp"
#include "server/sim/simulation.hpp"

#include <set>

namespace skerry::host {

/// An absent player's share goes to the party only when both of these have passed. Either alone would let one
/// friend spend it: by playing all night, or by coming back first after a holiday.
constexpr std::chrono::days share_kept_for{14};
constexpr std::uint32_t share_kept_for_dockings = 5;

/// The simulation knows only seats. This keeps what belongs to an identity, whichever seat it has and while
/// it has none: its loadout, its score in this docking and its share of the bank.
class PlayerRecords {
public:
    using Records = std::map<net::PublicKey, PlayerRecord>;
    using WallTime = std::chrono::sys_seconds;

    /// `seats` must outlive this.
    PlayerRecords(Records records, const Seats& seats) : records_(std::move(records)), seats_(&seats) {}

    /// Gives a new character what its player had.
    void restore(sim::Join& join) const;
    /// Call this after each step, and after `close_docking`.
    void follow(const sim::World& world, std::uint32_t cycle, WallTime now);

    void credit(Seat seat, std::int32_t amount);
    /// Takes a cost from the shares of those who are present, in proportion. What they cannot cover comes out
    /// of the part of the bank that is nobody's.
    void charge(std::int32_t cost);
    /// Returns the sum of the shares of those who are absent.
    std::int64_t kept_back() const;
    /// Gives up an identity's share to the party.
    void release(const net::PublicKey& identity);
    /// Releases the shares of those who have been away too long.
    void release_lapsed(std::uint32_t cycle, WallTime now);

    /// Returns a row for everyone who took part in the docking that has just ended, and starts the next.
    std::vector<world::SummaryRow> close_docking(const sim::World& world);

    /// Returns whether anything has changed but scores, which can wait longer to be saved.
    bool has_urgent_changes() const { return urgent_; }
    /// Adds the records that have changed since the last call.
    void take_changes(std::vector<Save::Change>& changes);

    const Records& all() const { return records_; }
    bool is_present(const net::PublicKey& identity) const;

private:
    void overlook_docking();
    void mark(const net::PublicKey& identity);

    Records records_;
    const Seats* seats_;
    std::set<net::PublicKey> changed_;
    bool urgent_ = false;
};

} // namespace skerry::host
