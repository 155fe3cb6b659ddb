#pragma once

#include "shared/replica/snapshot/slot_table.hpp"

namespace skerry::replica {

/// Holds what the server knows of one client's picture of the enemies: in which cell the client has each,
/// and since when. An enemy that has died or left is still on that client's screen until it is told.
class KnownEnemies {
public:
    /// Begins a tick. A client forgets the blocks beyond a page's count by itself.
    void begin(Ticks now, std::uint32_t block_count) {
        now_ = now;
        cells_.resize(block_count);
        heard_.resize(std::size_t{block_count} * slots_per_block, never_heard);
    }

    /// Notes that the client has what was in a slot on that tick, unless it is known to have something newer.
    void note(Ticks tick, std::uint32_t slot, std::uint8_t cell_x, std::uint8_t cell_y) {
        if (slot < heard_.size() && heard_[slot] <= tick) {
            heard_[slot] = tick;
            cells_[slot / slots_per_block].x[slot % slots_per_block] = cell_x;
            cells_[slot / slots_per_block].y[slot % slots_per_block] = cell_y;
        }
    }
    /// Notes a whole block that is being sent. Not every client acknowledges blocks, so it is taken to
    /// arrive.
    void note_block(std::uint32_t block, const BlockCells& cells) {
        cells_[block] = cells;
        std::fill_n(&heard_[std::size_t{block} * slots_per_block], slots_per_block, now_);
    }
    /// Notes that something sent on that tick has just been acknowledged.
    void note_round_trip(Ticks sent) { round_trip_ += ((now_ - sent).count + 1 - round_trip_) / 16; }

    Ticks now() const { return now_; }
    const BlockCells& cells(std::uint32_t block) const { return cells_[block]; }
    Ticks heard(std::uint32_t slot) const { return slot < heard_.size() ? heard_[slot] : never_heard; }
    /// Gives the tick of the oldest news that the client has of the block's slots, or the present if it has
    /// none.
    Ticks oldest_in(std::uint32_t block) const {
        Ticks oldest = now_;
        for (std::uint32_t slot = block * slots_per_block; slot < (block + 1) * slots_per_block; ++slot) {
            oldest = std::min(oldest, heard(slot) == never_heard ? now_ : heard(slot));
        }
        return oldest;
    }
    /// What was sent on or before this tick, and is not yet acknowledged, is probably lost.
    Ticks given_up_by() const { return now_ - Ticks{static_cast<std::int32_t>(1.25 * round_trip_) + 2}; }

private:
    Ticks now_;
    std::vector<BlockCells> cells_;
    std::vector<Ticks> heard_;
    double round_trip_ = 8; ///< In ticks.
};

} // namespace skerry::replica
