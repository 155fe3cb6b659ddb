#pragma once

#include "shared/replica/packed/parts.hpp"

namespace skerry::replica::packed {

/// A page that is overtaken by this many ticks still finds its baselines. A later one is of no use to a view.
constexpr Ticks longest_overtaking = world::max_view_lag;
constexpr Ticks memory_length = history_length + longest_overtaking;

/// What a client holds of one part, on each of the ticks that a page may yet build on.
template <typename Item>
class Memory {
public:
    /// The part has the keys from `first` to `last`.
    Memory(std::uint32_t first, std::uint32_t last) : first_(first), last_(last) {}

    /// Replaces whatever was known of the span's keys on that tick. Gives whether the part is now whole.
    bool remember(Ticks tick, const Span<Item>& span) {
        ring_.resize(memory_length.count);
        Known& known = ring_[tick.count % memory_length.count];
        if (tick < std::max(known.tick, oldest_)) {
            return false;
        }
        if (is_whole(span)) {
            known.spans.resize(1);
            known.spans.front() = span;
        } else {
            known.spans.resize(known.tick == tick ? known.spans.size() : 0);
            splice(known.spans, span);
        }
        known.tick = tick;
        return whole(tick) != nullptr;
    }

    /// Null unless all of the part is held.
    const std::vector<Item>* whole(Ticks tick) const {
        if (tick < oldest_ || ring_.empty()) {
            return nullptr;
        }
        const Known& known = ring_[tick.count % memory_length.count];
        return known.tick == tick && !known.spans.empty() && is_whole(known.spans.front())
                   ? &known.spans.front().items
                   : nullptr;
    }

    void forget_before(Ticks tick) { oldest_ = std::max(oldest_, tick); }

    /// Calls `visit(tick, span)` for all that is held.
    template <typename Visit>
    void for_each(Visit visit) const {
        for (const Known& known : ring_) {
            for (const Span<Item>& span : known.spans) {
                if (known.tick >= oldest_) {
                    visit(known.tick, span);
                }
            }
        }
    }

private:
    /// A longer list is never whole, and so is packed with no baseline. It bounds the memory.
    static constexpr std::size_t max_items = 4096;

    struct Known {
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
    std::vector<Known> ring_;
};

} // namespace skerry::replica::packed
