#include "shared/replica/packed/ack_tracker.hpp"

#include <utility>

namespace skerry::replica::packed {
namespace {

static_assert(history_length.count == 64, "a tick is a bit of a word");

/// Over a shorter gap, rounding swamps an enemy's velocity. Over a longer gap, the velocity is stale.
constexpr int best_gap = 4;

/// Gives a mask of the bits from 0 to `last`.
constexpr std::uint64_t bits_up_to(int last) {
    return ~std::uint64_t{0} >> (63 - last);
}

/// `older` has bit n set if the tick n before the newer baseline is held.
int gap_among(std::uint64_t older) {
    const std::uint64_t far_enough = older >> best_gap;
    return far_enough != 0 ? best_gap + std::countr_zero(far_enough) : 63 - std::countl_zero(older);
}

} // namespace

void AckTracker::advance(Ticks tick, Ticks length) {
    const Ticks passed = tick - std::exchange(tick_, tick);
    const std::uint64_t usable = bits_up_to(length.count - 1);
    for (std::vector<std::uint64_t>* const words : {&held_, &sent_}) {
        for (std::uint64_t& word : *words) {
            word = passed >= Ticks{} && passed < length ? word << passed.count & usable : 0;
        }
    }
}

void AckTracker::add(const Acknowledgement& acknowledgement) {
    const Ticks age = tick_ - acknowledgement.tick;
    if (age < Ticks{} || age >= history_length) {
        return;
    }
    const Part end = std::min<Part>(acknowledgement.first + acknowledgement.count, part_count);
    for (Part part = acknowledgement.first; part < end; ++part) {
        if (acknowledgement.tick >= oldest_[part]) {
            held_[part] |= std::uint64_t{1} << age.count & sent_[part];
        }
    }
}

bool AckTracker::any() const {
    return std::ranges::any_of(held_, [](std::uint64_t held) { return held != 0; });
}

Baselines AckTracker::choose(Part part) {
    std::uint64_t& held = held_[part];
    if (held == 0) {
        return {};
    }
    const int age = std::countr_zero(held);
    const int gap = part < first_block_part ? 0 : gap_among(held >> age);
    held &= bits_up_to(age + gap);
    oldest_[part] = tick_ - Ticks{age + gap};
    return {{age}, {gap}};
}

} // namespace skerry::replica::packed
