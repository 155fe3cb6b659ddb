#include "shared/replica/pacing/enemy_feed.hpp"

namespace skerry::replica {

std::size_t EnemyFeed::claim(const SnapshotHistory& history, packed::AckTracker& acknowledged,
                             bool takes_updates, std::size_t budget) {
    history_ = &history;
    takes_updates_ = takes_updates;
    known_.begin(history.newest().tick, history.slots().block_count());
    // A horde that is far too large is not worth a look at each of its blocks.
    const std::size_t settled = history.slots().settled_bytes();
    claimed_ = takes_updates && settled / 2 > budget ? settled : blocks_.claim(history, acknowledged);
    return claimed_;
}

// Each form is kept a little beyond the point at which it would be taken up, because a change of form starts
// with no baselines.
EnemyFeed::Form EnemyFeed::form_for(std::size_t share) const {
    if (!takes_updates_ || claimed_ <= share + (form_ == Form::blocks ? share / 4 : 0)) {
        return Form::blocks;
    }
    const std::size_t settled = history_->slots().settled_bytes();
    return settled <= (form_ == Form::updates ? share - share / 8 : share + share / 8) ? Form::both
                                                                                       : Form::updates;
}

std::size_t EnemyFeed::settle(std::size_t share, std::size_t budget) {
    form_ = form_for(share);
    for_far_ = form_ == Form::updates ? far_.claim(history_->slots(), known_, budget) : 0;
    return for_far_;
}

bool EnemyFeed::write(PageWriter& writer, Vec2 player, std::size_t share, std::size_t budget) {
    player_ = player;
    const EnemyTransform viewer = EnemyTransform::quantise(player, 0, {});
    // An enemy that stands still takes only three bits, but as much of both ends' time as any other.
    const std::size_t most_updates = 64 + budget / 4;
    if (form_ == Form::updates) {
        const std::size_t room = writer.room_within(budget);
        const std::size_t for_near = std::max(room - std::min(room, for_far_), budget / 8);
        near_.write(writer, *history_, known_, viewer, {for_near, most_updates, true});
        far_.write(writer, *history_, known_, near_, viewer, std::max(writer.room_within(budget), for_far_));
        return false;
    }
    if (form_ == Form::both) {
        near_.write(writer, *history_, known_, viewer, {share / 2, most_updates, false});
        blocks_.choose(std::nullopt, std::max(writer.room_within(budget), share / 2));
    } else if (claimed_ <= share) {
        blocks_.choose_all();
    } else {
        blocks_.choose(viewer, share);
    }
    return blocks_.write(writer, known_);
}

void EnemyFeed::acknowledge(const Acknowledgement& acknowledgement) {
    near_.acknowledge(acknowledgement, known_);
    far_.acknowledge(acknowledgement, known_);
}

Staleness EnemyFeed::staleness(const State& state) const {
    return Staleness::of(state, player_, [&](std::uint32_t slot) { return known_.heard(slot); });
}

} // namespace skerry::replica
