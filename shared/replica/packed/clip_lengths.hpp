#pragma once

#include "shared/replica/state.hpp"

namespace skerry::replica::packed {

/// All that the prediction of an enemy needs from the catalogue: when its clip starts again.
class ClipLengths {
public:
    ClipLengths() = default;
    explicit ClipLengths(const world::Catalogue& catalogue);

    /// The frame that the enemy shows after that long, if it keeps to its clip.
    std::uint8_t frame_after(const EnemyNet& net, Ticks time) const {
        std::int32_t frame = net.anim_frame + time.count;
        if (index_of(net.archetype) < rigs_.size()) {
            if (const Rig rig = rigs_[index_of(net.archetype)]; index_of(net.clip) < rig.clips) {
                const std::int32_t length = lengths_[rig.first + index_of(net.clip)];
                // Starting again once is too common to be a branch.
                frame -= length & -static_cast<std::int32_t>(frame >= length);
                frame = frame < length ? frame : frame % length;
            }
        }
        return static_cast<std::uint8_t>(frame);
    }

private:
    /// A stretch of the lengths.
    struct Rig {
        std::uint32_t first = 0;
        std::uint32_t clips = 0;
    };

    std::vector<Rig> rigs_;             ///< By archetype.
    std::vector<std::int32_t> lengths_; ///< Of each model's clips in turn.
};

} // namespace skerry::replica::packed
