#include "shared/replica/pacing/near_feed.hpp"

#include <cmath>

namespace skerry::replica {
namespace {

/// About what an enemy takes when it has no baseline.
constexpr double newcomer_bytes = 7.5;
/// An enemy is a stranger if the client has it in quite the wrong place, if its last update was lost, or if
/// it has had none for this long.
constexpr Ticks long_unsent = one_second * 10;

/// Distances are squared, in whole square u, and every one from 36 u up counts as this.
constexpr std::int32_t farthest = 36 * 36;

/// Gives the priority that an enemy gains in a tick. A crowd has more enemies the farther out it is, and the
/// inverse square spends the same on each doubling of the distance.
constexpr float weight_at(std::int32_t distance) {
    // Past the edge of the usual screen the weight stays level, or baselines would expire between updates.
    const float weight = 1 / static_cast<float>(std::clamp(distance, 2 * 2, 14 * 14));
    if (distance < 3 * 3) {
        return 32 * weight; // These can strike at any moment.
    }
    return distance < farthest ? weight : weight / 4;
}

/// A player who has just come should be shown the whole screen at once, from the middle out.
constexpr float strangers_weight_at(std::int32_t distance) {
    return 128 / static_cast<float>(std::max(distance, 2 * 2));
}

/// The weights of ordinary enemies and of strangers. A crowd's distances follow no pattern, so a table beats
/// the branches above.
constexpr auto priority_weights = [] {
    std::array<std::array<float, farthest + 1>, 2> table{};
    for (std::int32_t distance = 0; distance <= farthest; ++distance) {
        table[0][distance] = weight_at(distance);
        table[1][distance] = strangers_weight_at(distance);
    }
    return table;
}();
constexpr std::array<float, 3> factor_by_change{1, 1.5F, 16};

std::int64_t distance_to(std::int64_t x, std::int64_t y, const EnemyTransform& viewer) {
    const std::int64_t in_steps = (x - viewer.x) * (x - viewer.x) + (y - viewer.y) * (y - viewer.y);
    return std::min<std::int64_t>(in_steps / (std::int64_t{steps_per_u} * steps_per_u), farthest);
}

/// Gives the point of a cell's side that is nearest to `steps`.
int nearest_in_cell(std::uint8_t cell, int steps) {
    return std::clamp(steps, cell << cell_bits, (cell + 1) << cell_bits);
}

// Ranks count sixteenths of a doubling, which are the highest bits of a float. Counting the candidates of
// each rank finds those with the most priority in one pass, where sorting them would cost more than all the
// rest.
constexpr std::uint32_t rank_count = 512;
std::uint16_t rank_of(float priority) {
    constexpr std::uint32_t lowest = std::bit_cast<std::uint32_t>(0x1p-14F) >> 19U;
    const std::uint32_t rank = std::bit_cast<std::uint32_t>(priority) >> 19U;
    return static_cast<std::uint16_t>(std::clamp(rank, lowest, lowest + rank_count - 1) - lowest);
}

} // namespace

void NearFeed::write(PageWriter& writer, const SnapshotHistory& history, const KnownEnemies& known,
                     const EnemyTransform& viewer, Allowance allowance) {
    margin_ = allowance.beyond_screen ? margin_ : 0;
    find_candidates(history.slots(), known, CellBox(viewer, margin_));
    accumulate(history.slots(), known, viewer);
    adjust_margin(allowance.bytes);
    choose(allowance);
    list_news(history);

    std::vector<packed::NearEntry>& entries = log_.begin(known.now(), news_.size());
    std::size_t bytes = 0;
    for (std::span left(news_); !left.empty();) {
        const std::size_t enough =
            writer.room_for_updates(2 * packed::near_spare_bytes) - packed::near_spare_bytes;
        packed::BitWriter bits;
        bits.number(log_.next_ordinal(), 0);
        const std::size_t count = write_near(bits, history.clips(), viewer, left, enough, entries);
        log_.end_parcel(count);
        left = left.subspan(count);
        writer.add_updates(packed::near_part, bits.bytes(), !left.empty());
        bytes += bits.size() + packed::BundleHeader::bytes;
    }

    const auto newcomers =
        static_cast<double>(std::ranges::count(news_, nullptr, &packed::NearNews::baseline));
    if (const double others = static_cast<double>(news_.size()) - newcomers; others > newcomers) {
        const double each = (static_cast<double>(bytes) - newcomers * newcomer_bytes) / others;
        update_bytes_ = std::clamp(update_bytes_ + (each - update_bytes_) / 4, 0.5, newcomer_bytes);
    }
}

// An enemy counts as near if it is, or if the client believes so. Otherwise one that had died or left would
// stay on the screen until its block's next turn.
void NearFeed::find_candidates(const SlotTable& slots, const KnownEnemies& known, const CellBox box) {
    tracks_.resize(std::size_t{slots.block_count()} * slots_per_block);
    candidates_.clear();
    for (std::uint32_t block = 0; block < slots.block_count(); ++block) {
        for_each_slot(block, box.slots_in(slots.cells(block)) | box.slots_in(known.cells(block)),
                      [&](std::uint32_t slot) { candidates_.push_back({slot}); });
    }
}

void NearFeed::accumulate(const SlotTable& slots, const KnownEnemies& known, const EnemyTransform viewer) {
    constexpr std::size_t fetched_ahead = 24;
    const Ticks expired = known.now() - packed::history_length;
    const std::array strange_unless_sent_since{known.now() - long_unsent, known.given_up_by()};
    for (std::size_t n = 0; n < candidates_.size(); ++n) {
        // The tracks of a horde's few near enemies are scattered through memory that no cache has kept.
        __builtin_prefetch(&tracks_[candidates_[std::min(n + fetched_ahead, candidates_.size() - 1)].slot]);
        const std::uint32_t slot = candidates_[n].slot;
        const BlockCells& actual = slots.cells(slot / slots_per_block);
        const BlockCells& believed = known.cells(slot / slots_per_block);
        const std::uint32_t i = slot % slots_per_block;
        const SlotTable::Place& place = slots.place(slot);
        std::int64_t distance = distance_to(place.x, place.y, viewer);
        const bool astray =
            std::max(std::abs(believed.x[i] - actual.x[i]), std::abs(believed.y[i] - actual.y[i])) > 1;
        if (astray && believed.x[i] != no_cell) {
            const std::int64_t ghost = distance_to(nearest_in_cell(believed.x[i], viewer.x),
                                                   nearest_in_cell(believed.y[i], viewer.y), viewer);
            distance = actual.x[i] == no_cell ? ghost : std::min(distance, ghost);
        }
        Track& track = tracks_[slot];
        const bool in_doubt = astray || track.baseline_tick < track.sent_at;
        const bool is_stranger = track.sent_at <= strange_unless_sent_since[in_doubt ? 1 : 0];
        track.priority +=
            priority_weights[is_stranger ? 1 : 0][distance] * factor_by_change[index_of(place.change)];
        candidates_[n] = {slot, rank_of(track.priority), track.baseline_tick > expired};
    }
}

/// Keeps as many candidates as the room could serve every few ticks, unless the screen alone has more.
void NearFeed::adjust_margin(std::size_t room) {
    const std::size_t wanted = std::min(room, packed::most_near_updates_in_tick);
    if (candidates_.size() > 2 * wanted) {
        margin_ /= 2;
    } else if (candidates_.size() > wanted) {
        margin_ = std::max(margin_ - 1, 0);
    } else if (4 * candidates_.size() < 3 * wanted) {
        margin_ = std::min<int>(margin_ + 1 + margin_ / 8, no_cell);
    }
}

void NearFeed::choose(Allowance allowance) {
    // Costs are in sixteenths of a byte.
    const std::array costs{static_cast<std::int32_t>(16 * newcomer_bytes),
                           static_cast<std::int32_t>(16 * update_bytes_)};
    std::array<std::int32_t, rank_count> cost_of_rank{};
    for (const Candidate& candidate : candidates_) {
        cost_of_rank[candidate.rank] += costs[candidate.has_baseline ? 1 : 0];
    }
    const std::size_t most = std::min(allowance.updates, packed::most_near_updates_in_tick - 1);
    auto left = static_cast<std::int64_t>(std::min(16 * allowance.bytes, most * costs[1]));
    std::uint32_t last_rank = rank_count - 1;
    for (; last_rank > 0 && cost_of_rank[last_rank] <= left; --last_rank) {
        left -= cost_of_rank[last_rank];
    }
    chosen_.clear();
    for (const Candidate& candidate : candidates_) {
        if (candidate.rank > last_rank || (candidate.rank == last_rank && left > 0)) {
            left -= candidate.rank == last_rank ? costs[candidate.has_baseline ? 1 : 0] : 0;
            chosen_.push_back(candidate.slot);
        }
    }
}

void NearFeed::list_news(const SnapshotHistory& history) {
    const State& state = history.newest();
    // Each slot becomes a key that sorts as a parcel lists them: by age, ordinal and index, and then by slot.
    constexpr unsigned age_shift = 56;
    constexpr std::uint64_t no_baseline = packed::history_length.count;
    for (std::uint64_t& key : chosen_) {
        const auto slot = static_cast<std::uint32_t>(key);
        Track& track = tracks_[slot];
        track.priority = 0;
        track.sent_at = state.tick;
        const Ticks age = state.tick - track.baseline_tick;
        const bool usable = age > Ticks{} && age < packed::history_length &&
                            history.slots().index(slot) != SlotTable::empty &&
                            history.slots().occupied_since(slot) <= track.baseline_tick;
        key |= usable ? static_cast<std::uint64_t>(age.count) << age_shift |
                            std::uint64_t{track.ordinal} << 44U | std::uint64_t{track.index} << 32U
                      : no_baseline << age_shift;
    }
    std::ranges::sort(chosen_);

    news_.clear();
    for (const std::uint64_t key : chosen_) {
        packed::NearNews& news = news_.emplace_back();
        news.slot = static_cast<std::uint32_t>(key);
        const std::uint32_t index = history.slots().index(news.slot);
        news.enemy = index == SlotTable::empty ? nullptr : &state.enemies[index];
        if (key >> age_shift != no_baseline) {
            const Track& track = tracks_[news.slot];
            news.baseline = &log_.parcel(track.baseline_tick, track.ordinal)[track.index];
            news.parcel = {state.tick - track.baseline_tick, track.ordinal};
            news.index = track.index;
            __builtin_prefetch(news.baseline);
        }
        __builtin_prefetch(news.enemy);
    }
}

void NearFeed::acknowledge(const Acknowledgement& acknowledgement, KnownEnemies& known) {
    const Ticks tick = acknowledgement.tick;
    log_.acknowledge(acknowledgement, [&](std::uint32_t ordinal, std::span<const packed::NearEntry> entries) {
        known.note_round_trip(tick);
        for (std::size_t index = 0; index < entries.size(); ++index) {
            const packed::NearEntry& entry = entries[index];
            const auto& [slot, transform, net] = entry.enemy;
            known.note(tick, slot, entry.gone ? no_cell : cell_of(transform.x),
                       entry.gone ? no_cell : cell_of(transform.y));
            if (slot < tracks_.size() && tracks_[slot].baseline_tick < tick && !entry.gone) {
                tracks_[slot].baseline_tick = tick;
                tracks_[slot].ordinal = static_cast<std::uint16_t>(ordinal);
                tracks_[slot].index = static_cast<std::uint16_t>(index);
            }
        }
    });
}

} // namespace skerry::replica
