#pragma once

#include "shared/replica/packed/parts.hpp"

namespace skerry::replica::packed {

/// Holds the length of each clip, which is all that predicting an enemy needs from the catalogue.
class ClipLengths {
public:
    ClipLengths() = default;
    explicit ClipLengths(const world::Catalogue& catalogue);

    /// Gives the frame that the enemy shows after `time`, if it stays in its clip.
    std::uint8_t frame_after(const EnemyNet& net, Ticks time) const {
        std::int32_t frame = net.anim_frame + time.count;
        if (index_of(net.archetype) < ranges_.size()) {
            if (const ClipRange range = ranges_[index_of(net.archetype)]; index_of(net.clip) < range.clips) {
                const std::int32_t length = lengths_[range.first + index_of(net.clip)];
                // Clips wrap too often for a branch to be predicted, so this uses a mask.
                frame -= length & -static_cast<std::int32_t>(frame >= length);
                frame = frame < length ? frame : frame % length;
            }
        }
        return static_cast<std::uint8_t>(frame);
    }

private:
    /// Says where one model's clips are in `lengths_`.
    struct ClipRange {
        std::uint32_t first = 0;
        std::uint32_t clips = 0;
    };

    std::vector<ClipRange> ranges_;     ///< By archetype.
    std::vector<std::int32_t> lengths_; ///< Of each model's clips in turn.
};

/// Holds the baselines that one block is coded against. Their enemies are in order of slot.
struct BlockContext {
    std::uint32_t index = 0;
    Baselines baselines;
    std::span<const Enemy> newer;
    std::span<const Enemy> older; ///< Empty if there is no such baseline.
    const ClipLengths* clips = nullptr;
};

void write_block(BitWriter& bits, const BlockContext& context, std::span<const Enemy> enemies);
Span<Enemy> read_block(BitReader& bits, const BlockContext& context);

} // namespace skerry::replica::packed
