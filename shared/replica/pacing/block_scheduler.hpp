#pragma once

#include "shared/replica/snapshot/history.hpp"

#include <functional>

namespace skerry::replica {

/// Chooses the blocks of enemies that one client is sent when there is no room for them all. Most of the
/// room goes to the nearest. The rest goes to those that have waited longest, so that none is ever starved.
class BlockScheduler {
public:
    struct Block {
        std::size_t likely_bytes = 0;
        bool chosen = false;
    };
    using BytesOf = std::function<std::size_t(std::uint32_t index)>;

    /// Marks blocks until they fill `room`; what the last one takes beyond it comes out of later ticks.
    /// `bytes_of` has to pack a block, so it is asked only of those that are chosen.
    void choose(std::span<Block> blocks, const SnapshotHistory& history, Vec2 viewer, std::size_t room,
                const BytesOf& bytes_of);
    /// Marks every block, on a tick that has room for them all.
    void choose_all(std::span<Block> blocks, Ticks now);

private:
    struct Sent {
        std::optional<Ticks> tick;
        Length distance =
            std::numeric_limits<Length>::max(); ///< Of its nearest enemy then, if it was measured.
    };

    std::vector<Sent> sent_; ///< By block.
    std::int64_t near_credit_ = 0;
    std::int64_t far_credit_ = 0;
};

} // namespace skerry::replica
