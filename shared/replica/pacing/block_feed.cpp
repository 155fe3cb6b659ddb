#include "shared/replica/pacing/block_feed.hpp"

#include <cmath>

namespace skerry::replica {
namespace {

/// A full block takes this many bytes when plain. A block that would pack to more is sent plain.
constexpr std::size_t plain_block_bytes = slots_per_block * plain_enemy_bytes;
constexpr std::size_t block_header_bytes = 40;

// These distances are squares, in u. An enemy within arm's length can strike at any moment, so it is as
// urgent as any nearer one, and all that are off the screen count as equally far.
constexpr float arms_length = 2 * 2;
constexpr float off_screen = 40 * 40;
/// For urgency, a block that has never been sent has waited this long, and none has waited longer.
constexpr Ticks longest_counted_wait = packed::history_length;

} // namespace

std::size_t BlockFeed::claim(const SnapshotHistory& history, packed::AckTracker& acknowledged) {
    history_ = &history;
    acknowledged_ = &acknowledged;
    now_ = history.newest().tick;
    blocks_.resize(history.slots().block_count(), {.packed_bytes = plain_block_bytes / 4});
    std::size_t total = 0;
    for (std::uint32_t index = 0; index < blocks_.size(); ++index) {
        Block& block = blocks_[index];
        const bool has_baseline = acknowledged.choose(packed::first_block_part + index).any();
        block.likely_bytes = has_baseline ? block.packed_bytes : plain_bytes_of(index);
        total += block.likely_bytes;
    }
    return total;
}

void BlockFeed::choose_all() {
    for (Block& block : blocks_) {
        block.sent_at = now_;
        block.sent_distance = std::numeric_limits<float>::max();
    }
}

void BlockFeed::choose(const std::optional<EnemyTransform>& viewer, std::size_t room) {
    const std::size_t for_nearest = viewer ? room - room / 3 : 0;
    if (viewer) {
        measure_distances(*viewer);
        spend(near_credit_, for_nearest, [&](const Block& block) {
            // An enemy that has left or died is still near on the client's screen, until it is told.
            const double nearest = std::max(std::min(block.distance, block.sent_distance), arms_length);
            // The cost is the square root of the size, which gives the lowest mean staleness for the bytes
            // spent.
            const double cost = std::sqrt(static_cast<double>(block.likely_bytes + 1));
            return std::min(now_ - block.sent_at, longest_counted_wait).count / (nearest * cost);
        });
    }
    spend(far_credit_, room - for_nearest,
          [&](const Block& block) { return (now_ - block.sent_at).count + 1 / (2.0 + block.distance); });
}

void BlockFeed::measure_distances(const EnemyTransform& viewer) {
    const SlotTable& slots = history_->slots();
    const CellBox screen(viewer);
    for (std::uint32_t index = 0; index < blocks_.size(); ++index) {
        float least = off_screen;
        for_each_slot(index, screen.slots_in(slots.cells(index)), [&](std::uint32_t slot) {
            const float across = static_cast<float>(slots.place(slot).x - viewer.x) / steps_per_u;
            const float down = static_cast<float>(slots.place(slot).y - viewer.y) / steps_per_u;
            least = std::min(least, across * across + down * down);
        });
        blocks_[index].distance = least;
    }
}

template <typename Urgency>
void BlockFeed::spend(std::int64_t& credit, std::size_t room, Urgency urgency) {
    credit += static_cast<std::int64_t>(room);
    line_.clear();
    for (std::uint32_t index = 0; index < blocks_.size() && credit > 0; ++index) {
        if (blocks_[index].sent_at != now_) {
            line_.emplace_back(-urgency(blocks_[index]), index);
        }
    }
    std::ranges::make_heap(line_, std::greater{});
    for (; credit > 0 && !line_.empty(); line_.pop_back()) {
        std::ranges::pop_heap(line_, std::greater{});
        const std::uint32_t index = line_.back().second;
        const SnapshotHistory::Packing* const packing = packing_of(index);
        credit -= static_cast<std::int64_t>(
            packing != nullptr ? packing->bytes.size() + packed::BundleHeader::bytes : plain_bytes_of(index));
        blocks_[index].sent_at = now_;
        blocks_[index].sent_distance = blocks_[index].distance;
    }
    credit = std::min<std::int64_t>(credit, 0);
}

bool BlockFeed::write(PageWriter& writer, KnownEnemies& known) {
    bool all = true;
    for (std::uint32_t index = 0; index < blocks_.size(); ++index) {
        if (blocks_[index].sent_at != now_) {
            all = false;
            continue;
        }
        history_->keep_blocks();
        acknowledged_->send(packed::first_block_part + index);
        known.note_block(index, history_->slots().cells(index));
        if (const SnapshotHistory::Packing* const packing = packing_of(index)) {
            writer.add_packed(packed::first_block_part + index, *packing);
        } else {
            writer.add_plain(index, history_->block(index));
        }
    }
    return all;
}

/// Gives null if the block is to be sent plain.
const SnapshotHistory::Packing* BlockFeed::packing_of(std::uint32_t index) {
    const packed::Part part = packed::first_block_part + index;
    const packed::Baselines baselines = acknowledged_->choose(part);
    if (!baselines.any()) {
        return nullptr;
    }
    const SnapshotHistory::Packing& packing = history_->pack(part, baselines);
    blocks_[index].packed_bytes = std::min(packing.bytes.size(), plain_block_bytes);
    return packing.bytes.size() < plain_block_bytes ? &packing : nullptr;
}

std::size_t BlockFeed::plain_bytes_of(std::uint32_t index) const {
    return block_header_bytes + history_->block(index).size() * plain_enemy_bytes;
}

} // namespace skerry::replica
