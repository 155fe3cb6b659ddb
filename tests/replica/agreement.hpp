#pragma once

#include "shared/replica/packed/far.hpp"

#include <algorithm>

namespace skerry::replica::test {

template <typename Item>
bool agrees(const Span<Item>& span, const std::vector<Item>& all) {
    const auto key = [](const Item& item) { return key_of(item); };
    return std::equal(span.items.begin(), span.items.end(),
                      std::ranges::lower_bound(all, span.first, {}, key),
                      std::ranges::upper_bound(all, span.last, {}, key));
}

/// Says whether every item of a thinned span is in the whole list.
template <typename Item>
bool is_among(const Span<Item>& span, const std::vector<Item>& all) {
    return std::ranges::all_of(span.items,
                               [&](const Item& item) { return std::ranges::count(all, item) == 1; });
}

inline bool agrees(const EnemyUpdate& update, const State& state) {
    const auto real = std::ranges::lower_bound(state.enemies, update.enemy.slot, {}, &Enemy::slot);
    if (real == state.enemies.end() || real->slot != update.enemy.slot) {
        return update.kind == UpdateKind::gone;
    }
    return update.kind == UpdateKind::rough
               ? update.enemy == packed::rough(*real, packed::grain_for(block_count_of(state)))
               : update == EnemyUpdate{*real, UpdateKind::exact};
}

/// Whether each block, update and span on the page is exactly as the state has it. Only a page that says so
/// may leave out telegraphs, projectiles and drops.
inline bool agrees(const Page& page, const State& state) {
    bool lists_do = true;
    packed::for_each_list([&](const auto& list) {
        if (const auto& span = page.*list.span) {
            const bool thinned = page.thinned && list.part != packed::players.part;
            lists_do =
                lists_do && (thinned ? is_among(*span, state.*list.whole) : agrees(*span, state.*list.whole));
        }
    });
    return lists_do && page.epoch == state.epoch &&
           std::ranges::all_of(page.updates, [&](const auto& update) { return agrees(update, state); }) &&
           std::ranges::all_of(page.blocks, [&](const auto& block) { return agrees(block, state.enemies); });
}

} // namespace skerry::replica::test
