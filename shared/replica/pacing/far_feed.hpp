#pragma once

#include "shared/replica/pacing/near_feed.hpp"
#include "shared/replica/packed/far.hpp"

namespace skerry::replica {

/// Sends one client every block in turn, roughly, and always next the one whose oldest acknowledged news is
/// the oldest. A block that was lost is therefore sent again a round trip later, with no other bookkeeping.
class FarFeed {
public:
    /// Begins a tick, and gives how many bytes of the budget it needs to keep every enemy within 10 s.
    std::size_t claim(const SlotTable& slots, const KnownEnemies& known, std::size_t budget);
    /// Spends about `room` bytes. What it spends beyond them comes out of later ticks.
    void write(PageWriter& writer, const SnapshotHistory& history, const KnownEnemies& known,
               const NearFeed& near, const EnemyTransform& viewer, std::size_t room);
    void acknowledge(const Acknowledgement& acknowledgement, KnownEnemies& known);

private:
    struct Block {
        Ticks waits_from; ///< Until the client has had the block, its news counts as no newer than this.
        Ticks oldest = never_heard; ///< No slot's news is older. It is brought up to date when it matters.
        Ticks sent_at = never_heard;
        Ticks acknowledged = never_heard; ///< The client knows who was in the block on this tick.
    };
    struct SentBlock {
        std::uint32_t index = 0;
        std::uint32_t skipped = 0;
        BlockCells cells;
    };

    static Ticks place_in_line(const Block& block, Ticks now);
    std::optional<std::uint32_t> next_in_line(const KnownEnemies& known);

    std::vector<Block> blocks_;
    ParcelLog<SentBlock> log_{packed::first_far_parcel};
    std::optional<Ticks> began_;
    double block_bytes_ = 100; ///< What a block has lately taken.
    double credit_ = 0;

    // These members describe the tick being written.
    std::vector<std::pair<Ticks, std::uint32_t>> line_; ///< A heap of the blocks that are not on their way.
    std::vector<packed::FarNews> news_;
};

} // namespace skerry::replica
