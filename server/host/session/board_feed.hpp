#pragma once

#include "server/record/board_stamp.hpp"
#include "shared/core/bytes.hpp"
#include "shared/world/board.hpp"

namespace skerry::host {

/// Keeps the board that every client has been sent, and decides when to look for changes to it. Making a
/// board allocates, so that is done only on a tick that may have changed it, and once a second for the
/// scores.
class BoardFeed {
public:
    /// Call this after each step. It returns whether to `publish` a new board on this tick.
    bool is_due(const sim::World& world, const sim::TickInput& input, std::span<const world::Event> events);
    /// Returns the messages that bring a client from the last board to this one.
    std::vector<Bytes> publish(world::Board board);

    const world::Board& shown() const { return shown_; }

private:
    world::Board shown_;
    record::BoardStamp stamp_;
    Ticks since_scores_;
    bool scores_are_due_ = true;
};

} // namespace skerry::host
