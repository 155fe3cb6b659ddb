#pragma once

#include "shared/replica/packed/parts.hpp"

namespace skerry::replica::packed {

/// A page that arrives this many ticks late still finds its baselines. Any later, a view could not use it.
constexpr Ticks longest_overtaking{15};
constexpr Ticks stored_length = history_length + longest_overtaking;

/// Stores what a client has received of one part, for each tick that a page may still use as a baseline.
template <typename Item>
class BaselineStore {
public:
    /// The part has the keys from `first` to `last`.
    BaselineStore(std::uint32_t first, std::uint32_t last) : first_(first), last_(last) {}

    /// Replaces whatever was known of the span's keys on that tick. Gives whether the part is now whole.
    bool remember(Ticks tick, const Span<Item>& span) {
        ring_.resize(stored_length.count);
        StoredTick& stored = ring_[tick.count % stored_length.count];
        if (tick < std::max(stored.tick, oldest_)) {
            return false;
        }
        if (is_whole(span)) {
            stored.spans.resize(1);
            stored.spans.front() = span;
        } else {
            stored.spans.resize(stored.tick == tick ? stored.spans.size() : 0);
            splice(stored.spans, span);
        }
        stored.tick = tick;
        newest_ = std::max(newest_, tick);
        return whole(tick) != nullptr;
    }

    /// Gives the part's items on that tick, or null unless all of them have arrived.
    const std::vector<Item>* whole(Ticks tick) const {
        if (tick < oldest_ || ring_.empty()) {
            return nullptr;
        }
        const StoredTick& stored = ring_[tick.count % stored_length.count];
        return stored.tick == tick && !stored.spans.empty() && is_whole(stored.spans.front())
                   ? &stored.spans.front().items
                   : nullptr;
    }

    /// Frees those ticks at once, or a horde would fill the whole ring although a quarter of it is of use.
    void forget_before(Ticks tick) {
        for (Ticks old = std::max(oldest_, tick - stored_length); old < tick && !ring_.empty();
             old += one_tick) {
            if (StoredTick& stored = ring_[old.count % stored_length.count]; stored.tick < tick) {
                stored.spans.clear();
            }
        }
        oldest_ = std::max(oldest_, tick);
    }
    /// Says whether nothing from that tick on has been remembered.
    bool is_idle_since(Ticks tick) const { return newest_ < tick; }

    /// Calls `visit(tick, span)` for all that is held.
    template <typename Visit>
    void for_each(Visit visit) const {
        for (const StoredTick& stored : ring_) {
            for (const Span<Item>& span : stored.spans) {
                if (stored.tick >= oldest_) {
                    visit(stored.tick, span);
                }
            }
        }
    }

private:
    /// This limit bounds memory. A longer list never counts as whole, so it is packed with no baseline.
    static constexpr std::size_t max_items = 4096;

    struct StoredTick {
        Ticks tick;
        std::vector<Span<Item>> spans; ///< No two overlap or touch.
    };

    bool is_whole(const Span<Item>& span) const { return span.first == first_ && span.last == last_; }

    static void splice(std::vector<Span<Item>>& spans, const Span<Item>& added) {
        Span<Item> joined = added;
        std::size_t weight = 0;
        std::erase_if(spans, [&](const Span<Item>& other) {
            if (other.last + 1ULL < added.first || added.last + 1ULL < other.first) {
                weight += 1 + other.items.size();
                return false;
            }
            const auto key = [](const Item& item) { return key_of(item); };
            std::vector<Item>& items = joined.items;
            items.insert(items.begin(), other.items.begin(),
                         std::ranges::lower_bound(other.items, added.first, {}, key));
            items.insert(items.end(), std::ranges::upper_bound(other.items, added.last, {}, key),
                         other.items.end());
            joined.first = std::min(joined.first, other.first);
            joined.last = std::max(joined.last, other.last);
            return true;
        });
        if (weight + joined.items.size() <= max_items) {
            spans.push_back(std::move(joined));
        }
    }

    std::uint32_t first_;
    std::uint32_t last_;
    Ticks oldest_;
    Ticks newest_;
    std::vector<StoredTick> ring_;
};

} // namespace skerry::replica::packed
