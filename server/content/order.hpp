#pragma once

#include <functional>
#include <map>
#include <type_traits>
#include <vector>

namespace skerry::content {

/// Sorts by a key, and keeps the order of items with equal keys. The `stable_sort` of libstdc++ 12 calls a
/// function that it has itself deprecated, which clang reports.
template <typename Item, typename KeyOf>
void sort_stably(std::vector<Item>& items, const KeyOf& key_of) {
    std::multimap<std::remove_cvref_t<std::invoke_result_t<KeyOf, Item&>>, Item> sorted;
    for (Item& item : items) {
        const auto key = std::invoke(key_of, item);
        sorted.emplace(key, std::move(item));
    }
    items.clear();
    for (auto& [key, item] : sorted) {
        items.push_back(std::move(item));
    }
}

} // namespace skerry::content
