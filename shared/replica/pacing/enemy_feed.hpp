#pragma once

#include "shared/replica/pacing/block_feed.hpp"
#include "shared/replica/pacing/far_feed.hpp"
#include "shared/replica/pacing/staleness.hpp"

namespace skerry::replica {

/// Sends one client the enemies of one epoch, in whichever form suits its budget. On each tick, call `claim`,
/// `settle` and `write` in turn.
class EnemyFeed {
public:
    /// Gives the bytes that all the blocks would take.
    std::size_t claim(const SnapshotHistory& history, packed::AckTracker& acknowledged, bool takes_updates,
                      std::size_t budget);
    /// Chooses the form, given how much of the claim was granted. Gives the bytes that far enemies must have
    /// before the rest of the budget is shared out again.
    std::size_t settle(std::size_t share, std::size_t budget);
    /// Writes the last part of a tick, and gives whether that was every block. `share` is as it was last
    /// granted, but updates take whatever the rest of the tick has left of the budget.
    bool write(PageWriter& writer, Vec2 player, std::size_t share, std::size_t budget);

    void acknowledge(const Acknowledgement& acknowledgement);
    Staleness staleness(const State& state) const;

private:
    enum class Form : std::uint8_t {
        blocks,  ///< They all fit, or nearly, or the client takes nothing else.
        both,    ///< They will fit once they have baselines. Meanwhile updates keep the screen fresh.
        updates, ///< They will not fit.
    };

    Form form_for(std::size_t share) const;

    KnownEnemies known_;
    BlockFeed blocks_;
    NearFeed near_;
    FarFeed far_;
    Form form_ = Form::blocks;
    Vec2 player_;

    // These members describe the tick being written.
    const SnapshotHistory* history_ = nullptr;
    bool takes_updates_ = false;
    std::size_t claimed_ = 0;
    std::size_t for_far_ = 0;
};

} // namespace skerry::replica
