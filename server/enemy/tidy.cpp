#include "server/enemy/battle.hpp"

#include <algorithm>
#include <functional>
#include <ranges>
#include <utility>

// The upkeep of the enemies' arrays. Its cost on any one tick goes by what changes, and not by the horde's
// size.

namespace skerry::enemy {
namespace {

/// So few are sorted in one tick. A body crosses a cell in about the time between two such sorts.
constexpr std::size_t sorted_at_once = 512;
constexpr std::int32_t ticks_between_sorts = 32;
/// More are sorted over this many ticks, again and again.
constexpr std::int32_t ticks_of_sweep = 2 * ticks_between_sorts;
/// Fewer swaps than this are done sooner than another hand could be told of them.
constexpr std::size_t swaps_worth_sharing = 64;

void remove_enemy(Battle& battle, Index i) {
    Enemies& enemies = battle.enemies;
    remove_wearer(battle, i);
    battle.table.move(enemies.bodies.id.back(), i);
    battle.table.remove(enemies.bodies.id[i]);
    enemies.free_slots.push_back(enemies.tags[i].slot);
    std::ranges::push_heap(enemies.free_slots, std::greater{});
    enemies.bodies.grid.remove(i);
    enemies.for_each_field([&](auto& field) {
        field[i] = field.back();
        field.pop_back();
    });
}

void remove_the_dead(Battle& battle) {
    const Enemies& enemies = battle.enemies;
    if (enemies.size() == enemies.living) {
        return;
    }
    battle.corpses_due.clear();
    enemies.for_each_engaged([&](Index i) {
        if (!enemies.fighters[i].alive() && battle.now >= enemies.fighters[i].state_ends) {
            battle.corpses_due.push_back(i);
        }
    });
    // The last enemy takes each one's place, so going backwards moves none that is still to be removed.
    for (const Index i : std::views::reverse(battle.corpses_due)) {
        remove_enemy(battle, i);
    }
    if (!battle.corpses_due.empty() && enemies.size() <= sorted_at_once) {
        battle.enemies.bodies.rebuild_grid();
    }
}

void plan_order(Enemies& enemies) {
    const motion::Bodies& bodies = enemies.bodies;
    enemies.sorter.plan(bodies.id, [&](Index i) { return bodies.grid.order_of(bodies.at[i]); });
}

/// The swaps jump about in memory, so the processor needs telling what to fetch next.
template <typename Item>
void swap_items(std::vector<Item>& items, std::span<const Sorter::Swap> swaps) {
    constexpr std::size_t cache_line = 64;
    constexpr std::size_t fetch_ahead = sizeof(Item) > cache_line ? 3 : 16;
    for (std::size_t k = 0; k < swaps.size(); ++k) {
        const auto [from, to] = swaps[std::min(k + fetch_ahead, swaps.size() - 1)];
        for (std::size_t byte = 0; byte < sizeof(Item); byte += cache_line) {
            __builtin_prefetch(reinterpret_cast<const char*>(&items[from]) + byte);
            __builtin_prefetch(reinterpret_cast<const char*>(&items[to]) + byte);
        }
        std::swap(items[swaps[k].first], items[swaps[k].second]);
    }
}

void follow_plan(Battle& battle, std::size_t count) {
    Enemies& enemies = battle.enemies;
    const std::span<const Sorter::Swap> swaps =
        enemies.sorter.advance(count, enemies.bodies.id, battle.table);
    const bool shared = enemies.size() > sorted_at_once && swaps.size() >= swaps_worth_sharing;
    // The fighters and the grid are one part, which is about as much work as all the other fields.
    (shared ? *battle.crew : core::alone).share(2, [&](std::size_t part, std::size_t /*hand*/) {
        if (part == 0) {
            swap_items(enemies.fighters, swaps);
            for (const auto& [from, to] : swaps) {
                enemies.bodies.grid.exchange(from, to);
            }
            return;
        }
        enemies.for_each_field([&](auto& field) {
            if (const void* const which = &field; which != &enemies.fighters && which != &enemies.bodies.id) {
                swap_items(field, swaps);
            }
        });
    });
}

/// The grid then lists each cell's bodies in the order of their indexes.
void sort_at_once(Battle& battle) {
    const motion::Bodies& bodies = battle.enemies.bodies;
    if (!std::ranges::is_sorted(bodies.at, {}, [&](Vec2 at) { return bodies.grid.order_of(at); })) {
        plan_order(battle.enemies);
        follow_plan(battle, bodies.size());
        battle.enemies.bodies.rebuild_grid();
    }
}

} // namespace

void sort_large_horde(Battle& battle) {
    if (battle.enemies.size() > sorted_at_once) {
        sort_at_once(battle);
    }
}

void tidy_enemies(Battle& battle) {
    remove_the_dead(battle);
    if (battle.enemies.size() > sorted_at_once) {
        if (battle.now.count % ticks_of_sweep == ticks_between_sorts) {
            plan_order(battle.enemies);
        }
        follow_plan(battle, battle.enemies.sorter.planned() / ticks_of_sweep + 1);
    } else if (battle.now.count % ticks_between_sorts == 0) {
        sort_at_once(battle);
    }
}

} // namespace skerry::enemy
