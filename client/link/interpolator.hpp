#pragma once

#include "client/link/blend.hpp"
#include "client/link/enemy_table.hpp"
#include "shared/replica/snapshot/receiver.hpp"

#include <array>
#include <map>
#include <optional>
#include <vector>

namespace skerry::link {

// The server sends each tick's snapshot as independent "pages", one to a datagram. A page lists enemies in
// "blocks" of consecutive slots. An "epoch" is the time for which one catalogue is in force.

/// The server's newest state of the local player, where prediction starts. It is ahead of the tick shown.
struct ConfirmedPlayer {
    replica::Player player;
    Ticks tick;
    std::uint32_t applied_input = 0;
};

/// Buffers the snapshot pages of one epoch, and fills in a View for any moment between their ticks.
class Interpolator {
public:
    explicit Interpolator(std::shared_ptr<const world::Catalogue> catalogue)
        : receiver_(catalogue, replica::KeptEnemies::none), enemies_(std::move(catalogue)) {}

    std::uint32_t epoch() const { return receiver_.state().epoch; }
    /// Buffers a page, as SnapshotReceiver::receive does, and notes the newest state of `own_seat`.
    Result<bool> receive(replica::Page page, std::optional<Seat> own_seat);
    /// Whether enough pages have arrived to start drawing at that tick.
    bool begins_by(Ticks tick) const;
    /// `draw` advances to `tick` and fills in the view. `pass` only advances, and leaves the events for the
    /// next `draw`. The tick must never go backwards.
    void pass(double tick);
    void draw(double tick, View& view);
    const std::optional<ConfirmedPlayer>& confirmed() const { return confirmed_; }

private:
    void catch_up(double tick);
    void hold_without_updates(double tick);
    Delivery delivery_of(const replica::Page& page) const;
    void move_enemies(View& view);
    void move_players(View& view) const;
    void move_attacks(View& view) const;

    replica::SnapshotReceiver receiver_;
    std::optional<ConfirmedPlayer> confirmed_;
    EnemyTable enemies_;
    double reached_ = 0; ///< The tick that the view has advanced to.
    /// How each waiting page arrived, by its tick and number.
    std::map<std::pair<Ticks, std::uint32_t>, Delivery> deliveries_;
    /// The tick from which each player is being interpolated.
    std::array<double, core::max_seats> seat_since_{};
};

} // namespace skerry::link
