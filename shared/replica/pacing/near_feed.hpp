#pragma once

#include "shared/replica/pacing/known_enemies.hpp"
#include "shared/replica/pacing/parcel_log.hpp"
#include "shared/replica/packed/near.hpp"
#include "shared/replica/snapshot/page_writer.hpp"

namespace skerry::replica {

/// Sends one client exact updates of the enemies round its player, by accumulated priority as in Glenn
/// Fiedler's "State Synchronization". On each tick every such enemy gains priority, the more the nearer it
/// is. Those that have the most are sent and start again from none, so each is sent at a rate that follows
/// its weight, and none is starved.
class NearFeed {
public:
    struct Allowance {
        std::size_t bytes = 0;
        std::size_t updates = 0;
        bool beyond_screen = false; ///< When few enemies are on the screen, those beyond it are served too.
    };

    /// Spends about what it is allowed.
    void write(PageWriter& writer, const SnapshotHistory& history, const KnownEnemies& known,
               const EnemyTransform& viewer, Allowance allowance);
    void acknowledge(const Acknowledgement& acknowledgement, KnownEnemies& known);
    /// Gives the tick on which the slot was last sent, or `never_heard`.
    Ticks sent_at(std::uint32_t slot) const {
        return slot < tracks_.size() ? tracks_[slot].sent_at : never_heard;
    }

private:
    struct Track {
        float priority = 0;
        Ticks sent_at = never_heard;
        // These three say where its newest acknowledged entry is.
        Ticks baseline_tick = never_heard;
        std::uint16_t ordinal = 0;
        std::uint16_t index = 0;
    };
    struct Candidate {
        std::uint32_t slot = 0;
        std::uint16_t rank = 0; ///< It rises with the priority.
        bool has_baseline = false;
    };

    void find_candidates(const SlotTable& slots, const KnownEnemies& known, CellBox box);
    void accumulate(const SlotTable& slots, const KnownEnemies& known, EnemyTransform viewer);
    void choose(Allowance allowance);
    void list_news(const SnapshotHistory& history);
    void adjust_margin(std::size_t room);

    std::vector<Track> tracks_; ///< By slot.
    ParcelLog<packed::NearEntry> log_{packed::first_near_parcel};
    int margin_ = 0;          ///< How many cells beyond the screen are served.
    double update_bytes_ = 3; ///< What an enemy with a baseline has lately taken.

    // These members describe the tick being written.
    std::vector<Candidate> candidates_;
    std::vector<std::uint64_t> chosen_;
    std::vector<packed::NearNews> news_;
};

} // namespace skerry::replica
