#pragma once

#include "server/enemy/motion/lanes.hpp"
#include "shared/world/body.hpp"

#include <array>
#include <span>

// Nearly every move in a crowd is one short stride on open floor, among a few bodies, none of which it
// overlaps. For that case `BatchMover` does what `world::Mover` does, against all the bodies at once and
// with few branches. The one difference: of two bodies equally near, the one listed first stops it.

namespace skerry::enemy::motion {

/// The neighbours of one moving body, packed into vector lanes.
class NeighbourBatch {
public:
    /// There are at most `lane_count` bodies, each within 30 u.
    NeighbourBatch(Vec2 at, Length half_size, std::span<const world::Body> bodies)
        : at_(at), bodies_(bodies.data()) {
        for (std::size_t lane = 0; lane < bodies.size(); ++lane) {
            offsets_[0][lane] = static_cast<std::int16_t>(bodies[lane].at.x - at.x);
            offsets_[1][lane] = static_cast<std::int16_t>(bodies[lane].at.y - at.y);
            half_sizes_[lane] = static_cast<std::int16_t>(bodies[lane].half_size + half_size);
        }
    }

    bool overlaps_any() const {
        return any_lane(greater(magnitude(offsets_[0]), magnitude(offsets_[1])) < half_sizes_);
    }

private:
    friend class BatchMover;

    std::array<Lanes, 2> offsets_{}; ///< By axis.
    Lanes half_sizes_{};             ///< Its own added to each one's; 0 in an empty lane.
    Vec2 at_;
    const world::Body* bodies_;
};

class BatchMover {
public:
    /// The mover must overlap none of the batch.
    explicit BatchMover(const NeighbourBatch& batch) : batch_(&batch) {}

    /// Goes up to `amount`, which is at most `world::longest_stride`.
    world::Stop advance(world::Axis axis, Length amount) {
        const std::size_t along = index_of(axis);
        const std::size_t across = 1 - along;
        const Length way = (amount >> 31) | 1;
        const Lanes ahead = (batch_->offsets_[along] - in_every_lane(moved_[along])) * in_every_lane(way);
        const Lanes beside = magnitude(batch_->offsets_[across] - in_every_lane(moved_[across]));
        const Lanes open = in_every_lane(amount * way);
        const Lanes in_the_way = (ahead > 0) & (beside < batch_->half_sizes_);
        const Lanes room = in_the_way != 0 ? lesser(ahead - batch_->half_sizes_, open) : open;
        // With the lane in the low bits, the least names both the room and who leaves so little.
        const std::int32_t least =
            least_lane(room * std::int16_t{lane_count} + Lanes{0, 1, 2, 3, 4, 5, 6, 7});
        const Length allowed = least >> 3;
        moved_[along] += allowed * way;
        return {.body = allowed < amount * way ? batch_->bodies_ + (least & 7) : nullptr};
    }

    Vec2 at() const { return batch_->at_ + Vec2{moved_[0], moved_[1]}; }

private:
    const NeighbourBatch* batch_;
    std::array<Length, 2> moved_{};
};

} // namespace skerry::enemy::motion
