#pragma once

#include "shared/replica/packed/parts.hpp"

#include <algorithm>

namespace skerry::replica::test {

template <typename Item>
bool agrees(const Span<Item>& span, const std::vector<Item>& all) {
    const auto key = [](const Item& item) { return key_of(item); };
    return std::equal(span.items.begin(), span.items.end(),
                      std::ranges::lower_bound(all, span.first, {}, key),
                      std::ranges::upper_bound(all, span.last, {}, key));
}

/// Whether each block and span on the page is exactly as the state has it.
inline bool agrees(const Page& page, const State& state) {
    bool lists_do = true;
    packed::for_each_list([&](const auto& list) {
        lists_do = lists_do && (!(page.*list.span) || agrees(*(page.*list.span), state.*list.whole));
    });
    return lists_do && page.epoch == state.epoch &&
           std::ranges::all_of(page.blocks, [&](const auto& block) { return agrees(block, state.enemies); });
}

} // namespace skerry::replica::test
