#include "shared/replica/pacing/far_feed.hpp"

namespace skerry::replica {
namespace {

/// Every block has a turn in this time, unless some are lost.
constexpr Ticks round_time = one_second * 8;
/// The first round is faster, or the second would be due before it had ended.
constexpr Ticks first_round_time = one_second * 7;
/// News of this age is sent beyond the usual pace, which leaves time for several tries before it is 10 s old.
constexpr Ticks overdue_age{250};
/// A newcomer's screen is filled first.
constexpr Ticks head_start = one_second * 2;
/// The blocks that a newcomer has yet to have give way to overdue ones, but only for this long beyond their
/// age.
constexpr Ticks newcomers_patience = one_second * 12;

/// About what a block's head takes, and an enemy, and its identity.
constexpr double far_head_bytes = 6;
constexpr double far_enemy_bytes = 3;
constexpr double far_identity_bytes = 0.5;

/// A rough update must not undo an exact one, so it skips the enemies that the near feed is seeing to.
bool is_served_near(const Enemy& enemy, const KnownEnemies& known, const NearFeed& near,
                    const CellBox& screen) {
    const bool on_screen = screen.holds(cell_of(enemy.transform.x), cell_of(enemy.transform.y));
    return near.sent_at(enemy.slot) > known.now() - one_second ||
           (on_screen && known.heard(enemy.slot) > known.now() - one_second * 5);
}

} // namespace

std::size_t FarFeed::claim(const SlotTable& slots, const KnownEnemies& known, std::size_t budget) {
    const Ticks now = known.now();
    const Ticks given_up = known.given_up_by();
    began_ = began_.value_or(now);
    while (blocks_.size() < slots.block_count()) {
        blocks_.push_back({.waits_from = now == *began_ ? now + newcomers_patience : now,
                           .oldest = known.oldest_in(static_cast<std::uint32_t>(blocks_.size()))});
    }
    blocks_.resize(slots.block_count());
    line_.clear();
    const bool has_all = std::ranges::count(blocks_, never_heard, &Block::acknowledged) == 0;
    double due = static_cast<double>(blocks_.size()) / (has_all ? round_time : first_round_time).count;
    for (std::uint32_t index = 0; index < blocks_.size(); ++index) {
        Block& block = blocks_[index];
        if (block.sent_at > given_up) {
            continue;
        }
        if (place_in_line(block, now) <= now - overdue_age) {
            block.oldest = known.oldest_in(index);
            due += place_in_line(block, now) <= now - overdue_age ? 1 : 0;
        }
        line_.emplace_back(place_in_line(block, now), index);
    }
    std::ranges::make_heap(line_, std::greater{});
    return now < *began_ + head_start
               ? 0
               : std::clamp(static_cast<std::size_t>(due * block_bytes_), budget / 16, budget * 2 / 3);
}

Ticks FarFeed::place_in_line(const Block& block, Ticks now) {
    if (block.acknowledged != never_heard) {
        return block.oldest;
    }
    // Whole blocks are taken to have arrived, so any news of this one may be older than it seems.
    return std::min({now - overdue_age + one_tick, block.waits_from, block.oldest - head_start});
}

std::optional<std::uint32_t> FarFeed::next_in_line(const KnownEnemies& known) {
    while (!line_.empty()) {
        std::ranges::pop_heap(line_, std::greater{});
        const std::uint32_t index = line_.back().second;
        Block& block = blocks_[index];
        if (const Ticks oldest = known.oldest_in(index); std::exchange(block.oldest, oldest) == oldest) {
            line_.pop_back();
            return index;
        }
        line_.back().first = place_in_line(block, known.now());
        std::ranges::push_heap(line_, std::greater{});
    }
    return std::nullopt;
}

void FarFeed::write(PageWriter& writer, const SnapshotHistory& history, const KnownEnemies& known,
                    const NearFeed& near, const EnemyTransform& viewer, std::size_t room) {
    const SlotTable& slots = history.slots();
    const CellBox screen(viewer);
    // What the estimates below left unspent is carried over, but not what there was nothing to spend on.
    credit_ = std::min(credit_, static_cast<double>(room) / 2) + static_cast<double>(room);
    news_.clear();
    // No parcel is empty, so there can be no more of them than of blocks.
    for (double left = credit_; left > 0 && news_.size() < packed::most_parcels_in_tick;) {
        const std::optional<std::uint32_t> index = next_in_line(known);
        if (!index) {
            break;
        }
        packed::FarNews news{*index, history.block(*index)};
        for (const Enemy& enemy : news.enemies) {
            const bool is_new = slots.occupied_since(enemy.slot) > blocks_[*index].acknowledged;
            const bool skipped = is_served_near(enemy, known, near, screen);
            news.introduced |= is_new ? bit_of_slot(enemy.slot) : 0;
            news.skipped |= skipped ? bit_of_slot(enemy.slot) : 0;
            left -= (is_new ? far_identity_bytes : 0) + (skipped ? 0 : far_enemy_bytes);
        }
        left -= far_head_bytes;
        blocks_[*index].sent_at = known.now();
        news_.push_back(news);
    }

    std::vector<SentBlock>& sent = log_.begin(known.now(), news_.size());
    double bytes = 0;
    for (std::span left(news_); !left.empty();) {
        packed::BitWriter bits;
        bits.number(log_.next_ordinal(), 0);
        const std::size_t count =
            write_far(bits, {packed::grain_for(slots.block_count()), slots.place_width()}, left,
                      writer.room_for_updates(16));
        if (count == 0) {
            writer.turn_page();
            continue;
        }
        for (const packed::FarNews& news : left.first(count)) {
            sent.push_back({news.index, news.skipped, slots.cells(news.index)});
        }
        log_.end_parcel(count);
        left = left.subspan(count);
        writer.add_updates(packed::far_part, bits.bytes(), !left.empty());
        bytes += static_cast<double>(bits.size() + packed::BundleHeader::bytes);
    }
    credit_ -= bytes;
    block_bytes_ += news_.empty() ? 0 : (bytes / static_cast<double>(news_.size()) - block_bytes_) / 16;
}

void FarFeed::acknowledge(const Acknowledgement& acknowledgement, KnownEnemies& known) {
    const Ticks tick = acknowledgement.tick;
    log_.acknowledge(acknowledgement, [&](std::uint32_t /*ordinal*/, std::span<const SentBlock> sent) {
        known.note_round_trip(tick);
        for (const SentBlock& block : sent) {
            for_each_slot(block.index, ~block.skipped, [&](std::uint32_t slot) {
                known.note(tick, slot, block.cells.x[slot % slots_per_block],
                           block.cells.y[slot % slots_per_block]);
            });
            if (block.index < blocks_.size()) {
                blocks_[block.index].acknowledged = std::max(blocks_[block.index].acknowledged, tick);
                blocks_[block.index].oldest = known.oldest_in(block.index);
            }
        }
    });
}

} // namespace skerry::replica
