#include "server/enemy/sorter.hpp"

#include <array>
#include <numeric>
#include <utility>

namespace skerry::enemy {

void Sorter::reserve(std::size_t count) {
    entries_.reserve(count);
    spare_.reserve(count);
    cycles_.reserve(count);
    cycle_ends_.reserve(count / 2);
}

/// By counting: first on the low half of each key, then on the high half.
void Sorter::sort_entries() {
    constexpr std::uint32_t digit_bits = 9;
    constexpr std::uint32_t digits = 1U << digit_bits;
    static_assert(digits * digits == most_keys);
    spare_.resize(entries_.size());
    for (const std::uint32_t shift : {0U, digit_bits}) {
        std::array<Index, digits> starts{};
        for (const Entry& entry : entries_) {
            SKERRY_ASSERT(entry.key < most_keys);
            ++starts[(entry.key >> shift) % digits];
        }
        std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), Index{0});
        for (const Entry& entry : entries_) {
            spare_[starts[(entry.key >> shift) % digits]++] = entry;
        }
        entries_.swap(spare_);
    }
}

void Sorter::list_cycles() {
    cycles_.clear();
    cycle_ends_.clear();
    for (Index start = 0; start < entries_.size(); ++start) {
        if (entries_[start].index == start) {
            continue;
        }
        for (Index place = start; entries_[place].index != place;) {
            cycles_.push_back(place);
            place = std::exchange(entries_[place].index, place);
        }
        cycle_ends_.push_back(static_cast<Index>(cycles_.size()));
    }
}

} // namespace skerry::enemy
