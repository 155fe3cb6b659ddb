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
        const std::size_t archetype = index_of(net.archetype);
        std::int32_t frame = net.anim_frame + time.count;
        if (archetype < models_.size() && index_of(net.clip) < lengths_[models_[archetype]].size()) {
            const std::int32_t length = lengths_[models_[archetype]][index_of(net.clip)];
            frame = frame < length ? frame : frame % length;
        }
        return static_cast<std::uint8_t>(frame);
    }

private:
    std::vector<std::uint16_t> models_;              ///< By archetype.
    std::vector<std::vector<std::int32_t>> lengths_; ///< By model and clip.
};

} // namespace skerry::replica::packed
