#include "server/enemy/sorter.hpp"

#include "shared/core/random.hpp"

#include <algorithm>
#include <array>
#include <numeric>

namespace skerry::enemy {

void Sorter::reserve(std::size_t count) {
    plan_.reserve(count);
    spare_.reserve(count);
    swaps_.reserve(count);
}

/// By counting: first on the low half of each key, then on the high half.
void Sorter::sort_plan() {
    constexpr std::uint32_t digit_bits = 9;
    constexpr std::uint32_t digits = 1U << digit_bits;
    static_assert(digits * digits == most_keys);
    spare_.resize(plan_.size());
    for (const std::uint32_t shift : {0U, digit_bits}) {
        std::array<Index, digits> starts{};
        for (const Entry& entry : plan_) {
            SKERRY_ASSERT(entry.key < most_keys);
            ++starts[(entry.key >> shift) % digits];
        }
        std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), Index{0});
        for (const Entry& entry : plan_) {
            spare_[starts[(entry.key >> shift) % digits]++] = entry;
        }
        plan_.swap(spare_);
    }
    plan_digest_ = 0;
    for (std::uint64_t k = 0; k < plan_.size(); ++k) {
        plan_digest_ += core::scramble(k << 32U | static_cast<std::uint32_t>(plan_[k].id));
    }
    next_ = 0;
    filled_ = 0;
}

std::span<const Sorter::Swap> Sorter::advance(std::size_t count, std::span<ActorId> ids, ActorTable& table) {
    swaps_.clear();
    for (const std::size_t end = std::min(next_ + count, plan_.size()); next_ < end; ++next_) {
        const ActorId id = plan_[next_].id;
        const Index from = table.find(id);
        // It has gone, or has taken the place of one who went.
        if (from == no_index || from < filled_) {
            continue;
        }
        if (const Index to = filled_++; from != to) {
            table.move(ids[to], from);
            table.move(id, to);
            std::swap(ids[from], ids[to]);
            swaps_.emplace_back(from, to);
        }
    }
    return swaps_;
}

std::uint64_t Sorter::digest() const {
    return core::mix(core::mix(plan_digest_, next_), filled_);
}

} // namespace skerry::enemy
