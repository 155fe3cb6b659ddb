#include "shared/replica/pacing/link_estimator.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace skerry::replica {
namespace {

/// A receipt that takes longer than this says nothing that a game can use.
constexpr Ticks pages_kept = one_second * 8;
constexpr Ticks samples_kept = one_second * 4;
/// The base round trip is the least of two spans of this length, the newer of which is still growing.
constexpr Ticks base_span = one_second * 8;
constexpr std::size_t round_trip_samples = 3;
constexpr Ticks rate_span{8};
constexpr Ticks overflow_span{15};
/// A loss is put down to chance unless it is this many standard errors above the usual. The test is
/// made on every tick, so at 3 a lossy link failed it by chance about once a minute.
constexpr double overflow_significance = 3.5;

struct Losses {
    double sent = 0;
    double lost = 0;

    double share() const { return sent > 0 ? lost / sent : 0; }
};

/// The totals wrap around, and those from the client are untrusted.
Losses losses_of(std::uint32_t sent, std::uint32_t arrived) {
    return {static_cast<double>(sent), static_cast<double>(sent - std::min(sent, arrived))};
}

} // namespace

void LinkEstimator::add_page(std::size_t bytes) {
    add_bytes(bytes);
    ++pages_sent_;
    first_pages_sent_ += std::exchange(last_sent_at_, now_) == now_ ? 0 : 1;
    pages_.push_back({now_, first_pages_sent_, sent_bytes_});
    while (pages_.front().tick < now_ - pages_kept) {
        pages_.pop_front();
    }
}

void LinkEstimator::take(const Receipt& receipt) {
    const std::uint32_t pages_since = pages_sent_ - receipt.newest;
    if (pages_since >= pages_.size()) {
        return;
    }
    const SentPage page = pages_[pages_.size() - 1 - pages_since];
    const double round_trip = (now_ - page.tick).count + 1;
    if (!heard()) {
        least_now_ = least_before_ = last_round_trip_ = round_trip;
        least_since_ = now_;
    }
    // One late receipt is no sign of a jittery link, so a step counts for only so much.
    const double step = std::abs(round_trip - std::exchange(last_round_trip_, round_trip));
    jitter_ += (std::min(step, 2 + 2 * jitter_) - jitter_) / 16;
    if (heard() && page.bytes_through <= samples_.back().page.bytes_through) {
        return;
    }
    if (now_ - least_since_ >= base_span) {
        least_before_ = std::exchange(least_now_, round_trip);
        least_since_ = now_;
    }
    least_now_ = std::min(least_now_, round_trip);
    if (heard() && samples_.back().arrived == now_) {
        samples_.pop_back();
    }
    samples_.push_back({now_, receipt, page, round_trip});
    while (samples_.front().arrived < now_ - samples_kept) {
        samples_.pop_front();
    }
}

double LinkEstimator::round_trip() const {
    double least = samples_.back().round_trip;
    for (std::size_t i = 1; i < std::min(round_trip_samples, samples_.size()); ++i) {
        least = std::min(least, samples_[samples_.size() - 1 - i].round_trip);
    }
    return least;
}

double LinkEstimator::receipt_rate() const {
    const Sample& newest = samples_.back();
    // Jitter moves both ends of the span, so it needs a longer one.
    const Ticks from = newest.arrived - rate_span - Ticks{static_cast<std::int32_t>(4 * jitter_)};
    const Sample& oldest = *std::ranges::lower_bound(samples_, from, {}, &Sample::arrived);
    return (newest.page.bytes_through - oldest.page.bytes_through) /
           std::max((newest.arrived - oldest.arrived).count, 1);
}

const LinkEstimator::Sample& LinkEstimator::first_sample_from(Ticks sent_from) const {
    const auto found = std::ranges::lower_bound(samples_, sent_from, {},
                                                [](const Sample& sample) { return sample.page.tick; });
    return found == samples_.end() ? samples_.back() : *found;
}

bool LinkEstimator::covers(Ticks sent_from) const {
    return samples_.size() > round_trip_samples &&
           samples_[samples_.size() - 1 - round_trip_samples].page.tick >= sent_from;
}

// A tick's pages leave together. A queue that is too short to show as delay has emptied by the next tick, so
// it lets each tick's first page through and drops later ones, while chance drops any. The first pages
// therefore measure the loss that sending less would not cure, and a test of two proportions finds the rest.
double LinkEstimator::overflow(Ticks sent_from) const {
    const Sample& newest = samples_.back();
    const auto first_pages_since = [&](const Sample& then) {
        return losses_of(newest.page.first_pages - then.page.first_pages,
                         newest.receipt.first_pages - then.receipt.first_pages);
    };
    const Sample& start = first_sample_from(std::max(sent_from, newest.page.tick - overflow_span));
    const Losses usual = first_pages_since(samples_.front());
    const Losses first = first_pages_since(start);
    const Losses all =
        losses_of(newest.receipt.newest - start.receipt.newest, newest.receipt.pages - start.receipt.pages);
    const Losses later{all.sent - first.sent, std::max(all.lost - first.lost, 0.0)};
    if (later.sent <= 0 || first.sent <= 0) {
        return 0;
    }
    // Pages that have only been overtaken look lost for a while.
    const double chance = std::max(usual.share(), first.share());
    const double excess = later.share() - chance - jitter_ / first.sent;
    const double pooled = std::min((usual.lost + later.lost) / (usual.sent + later.sent), 1.0);
    const double scarcity = 1 / usual.sent + 1 / later.sent;
    const double error = std::sqrt(pooled * (1 - pooled) * scarcity);
    // Without Yates's correction, a short run of bad luck among a few pages would pass for an overflow.
    return excess - scarcity / 2 > overflow_significance * error
               ? std::clamp((all.share() - chance) / (1 - chance), 0.0, 1.0)
               : 0;
}

} // namespace skerry::replica
