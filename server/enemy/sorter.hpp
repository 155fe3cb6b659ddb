#pragma once

#include "server/enemy/actors.hpp"

#include <algorithm>
#include <cstdint>
#include <span>
#include <type_traits>
#include <vector>

namespace skerry::enemy {

/// Sorts any number of parallel arrays by one key, in place. Items with equal keys keep their order.
class Sorter {
public:
    static constexpr std::uint32_t most_keys = 1U << 18U;

    /// After this, sorting that many allocates nothing.
    void reserve(std::size_t count);

    /// False if they are in order already.
    template <typename KeyOf>
    bool sort(Index count, KeyOf key_of) {
        entries_.resize(count);
        for (Index i = 0; i < count; ++i) {
            entries_[i] = {key_of(i), i};
        }
        if (std::ranges::is_sorted(entries_, {}, &Entry::key)) {
            return false;
        }
        sort_entries();
        list_cycles();
        return true;
    }

    /// Each item moves once, so the cost is little more than that of a copy.
    template <typename Item>
    void apply(std::span<Item> items) const {
        std::size_t step = 0;
        for (const std::size_t end : cycle_ends_) {
            const Item first = items[cycles_[step]];
            for (; step + 1 < end; ++step) {
                prefetch(items[cycles_[std::min(step + fetch_ahead, cycles_.size() - 1)]]);
                items[cycles_[step]] = items[cycles_[step + 1]];
            }
            items[cycles_[step++]] = first;
        }
    }

private:
    static constexpr std::size_t fetch_ahead = 8;
    static constexpr std::size_t cache_line = 64;

    struct Entry {
        std::uint32_t key = 0;
        Index index = 0;
    };

    /// A cycle jumps about in memory, so the processor needs telling what to fetch next.
    template <typename Item>
    static void prefetch(const Item& item) {
        if constexpr (std::is_class_v<Item>) {
            for (std::size_t byte = 0; byte < sizeof(Item); byte += cache_line) {
                __builtin_prefetch(reinterpret_cast<const char*>(&item) + byte);
            }
        }
    }

    void sort_entries();
    void list_cycles();

    std::vector<Entry> entries_;
    std::vector<Entry> spare_;
    /// Cycles of places, one after another. In each, a place takes the next one's item, and the last the
    /// first's.
    std::vector<Index> cycles_;
    std::vector<Index> cycle_ends_;
};

} // namespace skerry::enemy
