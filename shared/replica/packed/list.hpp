#pragma once

#include "shared/replica/packed/changes.hpp"
#include "shared/replica/packed/forecast.hpp"

#include <limits>
#include <span>

// A parcel of a list is one span of its keys.
//
//   first           word
//   for each item   a set flag
//                   how many keys were passed over since the last item, or since `first`, as word
//                   its changes (changes.hpp) from the forecast of the baseline's item with that key, or if
//                   there is none from the parcel's last item, or else the baseline's last, or else defaults
//   a clear flag
//   a flag for whether the span runs to the greatest key. If not, it ends with its last item.

namespace skerry::replica::packed {

constexpr std::uint32_t greatest_key = std::numeric_limits<std::uint32_t>::max();

inline void set_key(Player& player, std::uint32_t key) {
    player.seat = static_cast<Seat>(key);
}
template <typename Item>
void set_key(Item& item, std::uint32_t key) {
    item.id = key;
}

/// Finds the item with that key among `items`, which are sorted. Gives null if there is none.
template <typename Item>
const Item* find_key(std::span<const Item> items, std::uint32_t key) {
    const auto found =
        std::ranges::lower_bound(items, key, {}, [](const Item& item) { return key_of(item); });
    return found != items.end() && key_of(*found) == key ? &*found : nullptr;
}

template <typename Bits, typename Item>
Item code_item(Bits& bits, const Item& actual, const Item& predicted) {
    return code_changes(bits, actual, predicted);
}

/// A telegraph's later times count from its start, since attacks differ in when they start but seldom in how
/// long they take.
template <typename Bits>
Telegraph code_item(Bits& bits, const Telegraph& actual, const Telegraph& predicted) {
    const auto shifted = [](Telegraph telegraph, std::uint32_t sign) {
        for (Ticks* const time : {&telegraph.hits, &telegraph.ends}) {
            time->count =
                static_cast<std::int32_t>(number_of(time->count) + sign * number_of(telegraph.starts.count));
        }
        return telegraph;
    };
    constexpr std::uint32_t minus = number_of(-1);
    return shifted(code_changes(bits, shifted(actual, minus), shifted(predicted, minus)), 1);
}

/// Holds the baseline that a span is coded against.
template <typename Item>
struct ListContext {
    Ticks tick; ///< The page's.
    Ticks age;
    std::span<const Item> baseline;
};

/// A writer takes items from `actual` until it has `enough_bytes`. Their keys are `first` or more,
/// and unless they are `only_some`, no item of the list has a later key.
template <typename Bits, typename Item>
Span<Item> code_span(Bits& bits, const ListContext<Item>& context, std::uint32_t first = 0,
                     std::span<const Item> actual = {}, std::size_t enough_bytes = 0,
                     bool only_some = false) {
    const auto& [tick, age, baseline] = context;
    Span<Item> span{.first = code_word(bits, first)};
    std::uint32_t next_key = span.first;
    Item last = baseline.empty() ? Item{} : baseline.back();
    while (code_flag(bits, !actual.empty() && bits.size() < enough_bytes)) {
        const Item item = actual.empty() ? Item{} : actual.front();
        actual = actual.subspan(actual.empty() ? 0 : 1);
        span.last = next_key + code_word(bits, key_of(item) - next_key);
        next_key = span.last + 1;

        const Item* const before = find_key(baseline, span.last);
        last = code_item(bits, item, before != nullptr ? forecast(*before, tick - age, tick) : last);
        set_key(last, span.last);
        span.items.push_back(last);
    }
    span.last = code_flag(bits, actual.empty() && !only_some) ? greatest_key : span.last;
    return span;
}

} // namespace skerry::replica::packed
