#pragma once

#include "client/link/view.hpp"
#include "shared/core/angle.hpp"
#include "shared/replica/snapshot/receiver.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <vector>

namespace skerry::link {

// The server sends each tick's snapshot as independent "pages", one to a datagram. A page lists enemies in
// "blocks" of consecutive slots. An "epoch" is the time for which one catalogue is in force.

/// Scales a length, rounding toward zero so that repeated shrinking ends at 0. The clamp avoids overflow.
inline Length times(Length length, double factor) {
    return static_cast<Length>(std::clamp(length * factor, -1e8, 1e8));
}
inline Vec2 times(Vec2 v, double factor) {
    return {times(v.x, factor), times(v.y, factor)};
}

inline Length blend(Length from, Length to, double share) {
    return from + times(to - from, share);
}
inline Vec2 blend(Vec2 from, Vec2 to, double share) {
    return from + times(to - from, share);
}
/// Turns the shorter way round. Only what is drawn uses floating point, and nothing that is sent does.
inline Angle blend(Angle from, Angle to, double share) {
    return from + Angle{static_cast<std::uint16_t>(times(turn_between(from, to), share))};
}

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
        : receiver_(std::move(catalogue)) {}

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
    void move_enemies(View& view) const;
    void move_players(View& view) const;
    void move_attacks(View& view) const;

    replica::SnapshotReceiver receiver_;
    std::optional<ConfirmedPlayer> confirmed_;
    /// The tick from which each block of enemies, and each player, is being interpolated.
    std::vector<double> block_since_ = std::vector<double>(replica::max_slots / replica::slots_per_block);
    std::array<double, core::max_seats> seat_since_{};
};

} // namespace skerry::link
