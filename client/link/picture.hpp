#pragma once

#include "client/link/view.hpp"
#include "shared/replica/snapshot_receiver.hpp"

#include <array>
#include <optional>
#include <vector>

namespace skerry::link {

/// The newest word of one's own character, which is ahead of the moment shown.
struct Confirmed {
    replica::Player player;
    Ticks tick;
    std::uint32_t applied_input = 0;
};

/// One epoch's pages, drawn at any moment between them.
class Picture {
public:
    explicit Picture(std::shared_ptr<const world::Catalogue> catalogue) : receiver_(std::move(catalogue)) {}

    std::uint32_t epoch() const { return receiver_.state().epoch; }
    Result<bool> receive(replica::Page page, std::optional<Seat> own_seat);
    /// Whether enough has arrived to begin drawing at that tick.
    bool begins_by(Ticks tick) const;
    /// Moves on as `draw` does, and keeps the events for it. In both, the tick never goes backwards.
    void pass(double tick);
    void draw(double tick, View& view);
    const std::optional<Confirmed>& confirmed() const { return confirmed_; }

private:
    void catch_up(double tick);
    void wait_for_word(double tick);
    void move_enemies(View& view) const;
    void move_players(View& view) const;
    void move_attacks(View& view) const;

    replica::SnapshotReceiver receiver_;
    std::optional<Confirmed> confirmed_;
    /// The moment at which each block and each player was last known, or last shown, to be where it is.
    std::vector<double> block_since_ = std::vector<double>(replica::max_slots / replica::slots_per_block);
    std::array<double, core::max_seats> seat_since_{};
};

} // namespace skerry::link
