#include "shared/replica/snapshot/slot_table.hpp"

#include "shared/replica/packed/far.hpp"

#include <bit>

namespace skerry::replica {
namespace {

constexpr std::size_t blocks_per_run = 256;
/// About what a block takes when packed, and each enemy in it by its Change, in the benchmark's scenes.
constexpr std::size_t settled_block_bits = 12;
constexpr std::array<std::size_t, 3> settled_enemy_bits{2, 13, 40};

Change change_between(const Enemy& before, const Enemy& now) {
    EnemyNet net = before.net;
    net.anim_frame = now.net.anim_frame;
    if (net != now.net) {
        return Change::altered;
    }
    // Which of a crowd have moved follows no pattern, so this does not branch.
    const auto& [x, y, height, facing] = before.transform;
    const EnemyTransform& to = now.transform;
    return static_cast<Change>(((x ^ to.x) | (y ^ to.y) | (height ^ to.height) | (facing ^ to.facing)) != 0);
}

} // namespace

void SlotTable::update(const State& state, std::span<const Enemy> before, const core::Crew& crew) {
    cells_.resize(block_count_of(state));
    const std::size_t slots = cells_.size() * slots_per_block;
    places_.resize(slots);
    indexes_.resize(slots, empty);
    since_.resize(slots);
    totals_.assign(cells_.size() / blocks_per_run + 1, {});
    crew.share_runs(cells_.size(), blocks_per_run,
                    [&](std::size_t first, std::size_t end, std::size_t /*hand*/) {
                        totals_[first / blocks_per_run] = update_blocks(state, before, first, end);
                    });
    Totals all{.bits = cells_.size() * settled_block_bits};
    for (const Totals& run : totals_) {
        all = {all.places | run.places, all.bits + run.bits};
    }
    place_width_ = static_cast<std::uint32_t>(std::bit_width(all.places));
    settled_bytes_ = all.bits / 8;
}

SlotTable::Totals SlotTable::update_blocks(const State& state, std::span<const Enemy> before,
                                           std::size_t first, std::size_t end) {
    Totals totals;
    const std::span<const Enemy> enemies = state.enemies;
    const std::span places(places_);
    const std::span indexes(indexes_);
    auto next = std::ranges::lower_bound(enemies, first * slots_per_block, {}, &Enemy::slot);
    for (std::size_t block = first; block < end; ++block) {
        // A byte might be part of anything, so storing each straight in the table would slow the loop.
        BlockCells cells;
        for (std::size_t place = 0; place < slots_per_block; ++place) {
            const std::size_t slot = block * slots_per_block + place;
            const Enemy* const was = indexes[slot] == empty ? nullptr : &before[indexes[slot]];
            if (next == enemies.end() || next->slot != slot) {
                indexes[slot] = empty;
                places[slot].change = was == nullptr ? Change::moved : Change::altered;
                continue;
            }
            indexes[slot] = static_cast<std::uint32_t>(next - enemies.begin());
            const Enemy& enemy = *next++;
            const Change change = was == nullptr ? Change::altered : change_between(*was, enemy);
            if (change == Change::altered &&
                (was == nullptr || packed::Identity::of(was->net) != packed::Identity::of(enemy.net))) {
                since_[slot] = state.tick;
            }
            places[slot] = {enemy.transform.x, enemy.transform.y, change};
            cells.x[place] = cell_of(enemy.transform.x);
            cells.y[place] = cell_of(enemy.transform.y);
            totals.places |= enemy.transform.x | enemy.transform.y;
            totals.bits += settled_enemy_bits[index_of(change)];
        }
        cells_[block] = cells;
    }
    return totals;
}

} // namespace skerry::replica
