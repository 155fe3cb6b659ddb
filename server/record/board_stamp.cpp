#include "server/record/board_stamp.hpp"

#include "server/sim/world.hpp"

namespace skerry::record {

BoardStamp board_stamp_of(const sim::World& world) {
    return {.epoch = world.epoch,
            .chapter = world.campaign.progress.chapter,
            .set_out = world.docking.set_out.has_value(),
            .has_proposal = world.campaign.proposal.has_value(),
            .leaves_at = world.docking.leaves_at};
}

} // namespace skerry::record
