#include "client/link/view_clock.hpp"

#include <algorithm>
#include <vector>

namespace skerry::link {
namespace {

constexpr Time memory{3.0};
constexpr Time least_to_judge_pace{2.0};
constexpr double slowest_pace = 0.05;
/// Jitter alone makes a healthy server seem this slow.
constexpr double healthy_pace = 0.985;

/// This share of the samples may lie below the target, as a rare late page is not worth a lasting delay.
constexpr double ignored_share = 0.03;
constexpr double margin_ticks = 0.75;
/// Delay uses up the second within which a dodge counts, so even the worst link gets no more than this.
constexpr double most_jitter_ticks = 4;

/// The view's speed changes by this much for each tick that it is off the target, up to the limit.
constexpr double steering = 0.12;
constexpr double most_steering = 0.5;
/// A view that is further behind than this, as after an outage, jumps to the target.
constexpr double cut_ticks = 6;

double quantile(std::vector<double>& values, double share) {
    const auto at = values.begin() + static_cast<std::ptrdiff_t>(share * static_cast<double>(values.size()));
    std::ranges::nth_element(values, at);
    return *at;
}

} // namespace

void ViewClock::note_page(Ticks tick) {
    if (!newest_) {
        tick_ = tick.count;
        target_ = tick_ - 1 - margin_ticks;
    }
    newest_ = std::max(newest_.value_or(tick), tick);
}

void ViewClock::advance(Time now) {
    if (!newest_) {
        return;
    }
    const Sample last = last_advance_.value_or(Sample{now, *newest_});
    last_advance_ = {now, *newest_};
    const double elapsed = ticks_in(now - last.time) * pace_;
    tick_ += elapsed * (1 + std::clamp((target_ - tick_) * steering, -most_steering, most_steering));
    target_ += elapsed;

    // A sample is dated by the last call that found nothing new, so our own stalls do not count as jitter.
    if (last.tick < *newest_) {
        samples_.push_back(last);
        while (samples_.front().time < last.time - memory) {
            samples_.pop_front();
        }
        estimate_pace();
        estimate_target(now);
    }
    const double newest = newest_->count;
    const double wanted = std::min(target_, newest);
    tick_ = std::min(wanted - tick_ > cut_ticks ? wanted : tick_, newest);
}

// The pace is the median of many slopes, so that one hitch is not mistaken for a slow server.
void ViewClock::estimate_pace() {
    if (samples_.back().time - samples_.front().time < least_to_judge_pace) {
        return;
    }
    const std::size_t gap = samples_.size() / 4 + 1;
    std::vector<double> slopes;
    for (std::size_t i = gap; i < samples_.size(); ++i) {
        const double real_ticks = ticks_in(samples_[i].time - samples_[i - gap].time);
        slopes.push_back((samples_[i].tick - samples_[i - gap].tick).count / std::max(real_ticks, 1.0));
    }
    const double pace = quantile(slopes, 0.5);
    pace_ = pace >= healthy_pace ? 1 : std::max(pace, slowest_pace);
}

void ViewClock::estimate_target(Time now) {
    std::vector<double> reached;
    reached.reserve(samples_.size());
    for (const Sample& sample : samples_) {
        reached.push_back(sample.tick.count + ticks_in(now - sample.time) * pace_);
    }
    const double typical = quantile(reached, 0.5);
    target_ = std::max(quantile(reached, ignored_share), typical - most_jitter_ticks) - margin_ticks;
    // A page typically arrives one tick after the sample before it.
    delay_ = Time{(typical + 1 - target_) / pace_ / core::ticks_per_second};
}

} // namespace skerry::link
