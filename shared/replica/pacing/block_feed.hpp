#pragma once

#include "shared/replica/pacing/known_enemies.hpp"
#include "shared/replica/packed/ack_tracker.hpp"
#include "shared/replica/snapshot/page_writer.hpp"

namespace skerry::replica {

/// Sends one client whole blocks of enemies: all of them if there is room, and else some. Most of the room
/// then goes to the nearest. The rest goes to those that have waited longest, so that none is ever starved.
class BlockFeed {
public:
    /// Begins a tick, and estimates what all the blocks would take without the cost of packing them.
    std::size_t claim(const SnapshotHistory& history, packed::AckTracker& acknowledged);
    void choose_all();
    /// Chooses blocks until they fill `room`; what the last one takes beyond it comes out of later ticks.
    /// With no viewer, they simply take turns.
    void choose(const std::optional<EnemyTransform>& viewer, std::size_t room);
    /// Gives whether it wrote every block.
    bool write(PageWriter& writer, KnownEnemies& known);

private:
    struct Block {
        std::size_t packed_bytes = 0; ///< When it was last packed.
        std::size_t likely_bytes = 0;
        Ticks sent_at = never_heard;
        /// The square of the distance of its nearest enemy when it was sent, if that was measured, and now.
        float sent_distance = std::numeric_limits<float>::max();
        float distance = std::numeric_limits<float>::max();
    };

    void measure_distances(const EnemyTransform& viewer);
    template <typename Urgency>
    void spend(std::int64_t& credit, std::size_t room, Urgency urgency);
    const SnapshotHistory::Packing* packing_of(std::uint32_t index);
    std::size_t plain_bytes_of(std::uint32_t index) const;

    std::vector<Block> blocks_;
    std::int64_t near_credit_ = 0;
    std::int64_t far_credit_ = 0;

    // These members describe the tick being written.
    const SnapshotHistory* history_ = nullptr;
    packed::AckTracker* acknowledged_ = nullptr;
    Ticks now_;
    std::vector<std::pair<double, std::uint32_t>> line_; ///< A heap with the most urgent block on top.
};

} // namespace skerry::replica
