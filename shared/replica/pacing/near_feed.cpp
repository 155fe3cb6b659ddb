#include "shared/replica/pacing/near_feed.hpp"

#include <cmath>

namespace skerry::replica {
namespace {

/// About what an enemy takes when it has no baseline.
constexpr double newcomer_bytes = 7.5;
/// An enemy that stands still takes three bits. So that those do not cost much time for few bytes, each
/// counts as at least this.
constexpr double least_update_bytes = 1.5;

/// An enemy is a stranger if the client has it in quite the wrong place, or has not been sent it for this
/// long.
constexpr Ticks long_unsent = one_second * 10;

constexpr float squared_steps(float u) {
    return u * steps_per_u * u * steps_per_u;
}

/// Gives the priority that an enemy gains in a tick, from the square of its distance in steps. A crowd has
/// more enemies the farther out it is, and the inverse square spends the same on each doubling of the
/// distance.
float weight_at(float distance_squared, Change change, bool is_stranger) {
    // A player who has just come should be shown the whole screen at once, from the middle out.
    if (is_stranger) {
        return 128 / std::max(distance_squared, squared_steps(2));
    }
    // Past the edge of the usual screen the weight stays level, or baselines would expire between updates.
    float weight = 1 / std::clamp(distance_squared, squared_steps(2), squared_steps(14));
    weight *= distance_squared < squared_steps(3) ? 32.0F : 1; // These can strike at any moment.
    weight *= distance_squared > squared_steps(36) ? 0.25F : 1;
    constexpr std::array<float, 3> by_change{1, 1.5F, 48};
    return weight * by_change[index_of(change)];
}

float distance_squared(int x, int y, const EnemyTransform& viewer) {
    const auto across = static_cast<float>(x - viewer.x);
    const auto down = static_cast<float>(y - viewer.y);
    return across * across + down * down;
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
    constexpr std::uint32_t lowest = std::bit_cast<std::uint32_t>(0x1p-28F) >> 19U;
    const std::uint32_t rank = std::bit_cast<std::uint32_t>(priority) >> 19U;
    return static_cast<std::uint16_t>(std::clamp(rank, lowest, lowest + rank_count - 1) - lowest);
}

} // namespace

void NearFeed::write(PageWriter& writer, const SnapshotHistory& history, const KnownEnemies& known,
                     const EnemyTransform& viewer, std::size_t room, bool may_widen) {
    margin_ = may_widen ? margin_ : 0;
    accumulate(history.slots(), known, viewer);
    adjust_margin(room);
    choose(room);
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
        update_bytes_ =
            std::clamp(update_bytes_ + (each - update_bytes_) / 4, least_update_bytes, newcomer_bytes);
    }
}

// An enemy counts as near if it is, or if the client believes so. Otherwise one that had died or left would
// stay on the screen until its block's next turn.
void NearFeed::accumulate(const SlotTable& slots, const KnownEnemies& known, const EnemyTransform& viewer) {
    tracks_.resize(std::size_t{slots.block_count()} * slots_per_block);
    candidates_.clear();
    const CellBox box(viewer, margin_);
    const Ticks expired = known.now() - packed::history_length;
    const Ticks given_up = known.given_up_by();
    for (std::uint32_t block = 0; block < slots.block_count(); ++block) {
        const BlockCells& actual = slots.cells(block);
        const BlockCells& believed = known.cells(block);
        for_each_slot(block, box.slots_in(actual) | box.slots_in(believed), [&](std::uint32_t slot) {
            const std::uint32_t i = slot % slots_per_block;
            const SlotTable::Place& place = slots.place(slot);
            float distance = distance_squared(place.x, place.y, viewer);
            const bool astray =
                std::abs(believed.x[i] - actual.x[i]) > 1 || std::abs(believed.y[i] - actual.y[i]) > 1;
            if (astray && believed.x[i] != no_cell) {
                const float ghost = distance_squared(nearest_in_cell(believed.x[i], viewer.x),
                                                     nearest_in_cell(believed.y[i], viewer.y), viewer);
                distance = actual.x[i] == no_cell ? ghost : std::min(distance, ghost);
            }
            Track& track = tracks_[slot];
            const bool is_stranger = track.sent_at <= (astray ? given_up : known.now() - long_unsent);
            track.priority += weight_at(distance, place.change, is_stranger);
            candidates_.push_back({slot, rank_of(track.priority), track.baseline_tick > expired});
        });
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

void NearFeed::choose(std::size_t room) {
    // Costs are in sixteenths of a byte.
    const std::array costs{static_cast<std::int32_t>(16 * newcomer_bytes),
                           static_cast<std::int32_t>(16 * update_bytes_)};
    std::array<std::int32_t, rank_count> cost_of_rank{};
    for (const Candidate& candidate : candidates_) {
        cost_of_rank[candidate.rank] += costs[candidate.has_baseline ? 1 : 0];
    }
    auto left = std::min(static_cast<std::int64_t>(16 * room),
                         static_cast<std::int64_t>(packed::most_near_updates_in_tick - 1) * costs[1]);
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
        }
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
