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

/// The share of feet that may lie below the line: a rare late page is not worth a lasting delay.
constexpr double ignored_share = 0.03;
constexpr double margin_ticks = 0.75;
/// Delay comes out of the half second within which a dodge counts, so even the worst link gets no more.
constexpr double most_jitter_ticks = 4;

/// The view's speed changes by this much for each tick that it is off the line, up to the limit.
constexpr double steering = 0.12;
constexpr double most_steering = 0.5;
/// Further behind than this, as after an outage, it cuts to the line.
constexpr double cut_ticks = 6;

double quantile(std::vector<double>& values, double share) {
    const auto at = values.begin() + static_cast<std::ptrdiff_t>(share * static_cast<double>(values.size()));
    std::ranges::nth_element(values, at);
    return *at;
}

} // namespace

void ViewClock::hear(Ticks tick) {
    if (!newest_) {
        tick_ = tick.count;
        line_ = tick_ - 1 - margin_ticks;
    }
    newest_ = std::max(newest_.value_or(tick), tick);
}

void ViewClock::advance(Time now) {
    if (!newest_) {
        return;
    }
    const Foot last = last_advance_.value_or(Foot{now, *newest_});
    last_advance_ = {now, *newest_};
    const double elapsed = ticks_in(now - last.time) * pace_;
    tick_ += elapsed * (1 + std::clamp((line_ - tick_) * steering, -most_steering, most_steering));
    line_ += elapsed;

    // The foot is dated by the last look that found nothing new, so a stall of our own is not taken for
    // the network's.
    if (last.tick < *newest_) {
        feet_.push_back(last);
        while (feet_.front().time < last.time - memory) {
            feet_.pop_front();
        }
        estimate_pace();
        estimate_line(now);
    }
    const double newest = newest_->count;
    const double wanted = std::min(line_, newest);
    tick_ = std::min(wanted - tick_ > cut_ticks ? wanted : tick_, newest);
}

// The median of many slopes, so that one hitch does not pass for a slow server.
void ViewClock::estimate_pace() {
    if (feet_.back().time - feet_.front().time < least_to_judge_pace) {
        return;
    }
    const std::size_t gap = feet_.size() / 4 + 1;
    std::vector<double> slopes;
    for (std::size_t i = gap; i < feet_.size(); ++i) {
        const double real_ticks = ticks_in(feet_[i].time - feet_[i - gap].time);
        slopes.push_back((feet_[i].tick - feet_[i - gap].tick).count / std::max(real_ticks, 1.0));
    }
    const double pace = quantile(slopes, 0.5);
    pace_ = pace >= healthy_pace ? 1 : std::max(pace, slowest_pace);
}

void ViewClock::estimate_line(Time now) {
    std::vector<double> reached;
    reached.reserve(feet_.size());
    for (const Foot& foot : feet_) {
        reached.push_back(foot.tick.count + ticks_in(now - foot.time) * pace_);
    }
    const double typical = quantile(reached, 0.5);
    line_ = std::max(quantile(reached, ignored_share), typical - most_jitter_ticks) - margin_ticks;
    // A page typically arrives a tick after the foot before it.
    delay_ = Time{(typical + 1 - line_) / pace_ / core::ticks_per_second};
}

} // namespace skerry::link
