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

void AckTracker::advance(Ticks tick, Ticks length, Ticks block_length) {
    const Ticks passed = tick - std::exchange(tick_, tick);
    if (passed < Ticks{} || passed >= length) {
        records_.clear();
    }
    for (Part part = 0; part < records_.size(); ++part) {
        const std::uint64_t usable = bits_up_to((part < first_block_part ? length : block_length).count - 1);
        records_[part].held = records_[part].held << passed.count & usable;
        records_[part].sent = records_[part].sent << passed.count & usable;
    }
    while (!records_.empty() && records_.back().sent == 0) {
        records_.pop_back();
    }
}

void AckTracker::send(Part part) {
    records_.resize(std::max<std::size_t>(records_.size(), part + 1));
    records_[part].sent |= 1U;
}

void AckTracker::add(const Acknowledgement& acknowledgement) {
    const Ticks age = tick_ - acknowledgement.tick;
    if (age < Ticks{} || age >= history_length) {
        return;
    }
    const std::size_t end =
        std::min<std::size_t>(acknowledgement.first + acknowledgement.count, records_.size());
    for (Part part = acknowledgement.first; part < end; ++part) {
        if (Record& record = records_[part]; acknowledgement.tick >= record.oldest) {
            record.held |= std::uint64_t{1} << age.count & record.sent;
        }
    }
}

bool AckTracker::any() const {
    return std::ranges::any_of(records_, [](const Record& record) { return record.held != 0; });
}

Baselines AckTracker::choose(Part part) {
    if (part >= records_.size() || records_[part].held == 0) {
        return {};
    }
    Record& record = records_[part];
    const int age = std::countr_zero(record.held);
    const int gap = part < first_block_part ? 0 : gap_among(record.held >> age);
    record.held &= bits_up_to(age + gap);
    record.oldest = tick_ - Ticks{age + gap};
    return {{age}, {gap}};
}

} // namespace skerry::replica::packed
