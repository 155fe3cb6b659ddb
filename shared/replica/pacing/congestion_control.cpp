#include "shared/replica/pacing/congestion_control.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace skerry::replica {
namespace {

/// A tick's first page also has its own header and the docking, which the sender does not count.
constexpr double first_page_overhead = datagram_overhead + 100;

/// A back-off lowers the rate to this share of the rate that got through.
constexpr double headroom = 0.9;
/// The rate grows by this share on each tick after a back-off, and by ever more once `calm_ticks` have
/// passed.
constexpr double gentlest_growth = 0.001;
constexpr double calm_ticks = 50;
/// Receipts may pause for this long on a sound link, as they do when a few in a row are lost.
constexpr double longest_usual_silence = 6;
/// So many reliable bytes at once are a catalogue, and not chat or a roster.
constexpr double least_bulk = 8192;
/// A queue that was shorter than this says too little about the link's rate, and is not worth waiting for.
constexpr double shortest_telling_queue = 6;

} // namespace

std::size_t CongestionControl::begin_tick(std::size_t ceiling) {
    link_.advance();
    if (link_.heard()) {
        adjust();
    }
    const auto most = static_cast<double>(ceiling);
    // A rate far above the ceiling is untested, so it must not be there to be used when the ceiling rises.
    rate_ -= rate_ > std::max(most, first_rate) ? (rate_ - std::max(most, first_rate)) / 2 : 0;
    allowed_ = std::min(allowance(), most);
    // The first tick behind a catalogue keeps its budget, so that a small world appears whole.
    if (const double bulk = std::exchange(reliable_, 0); bulk >= least_bulk) {
        drain_ = {.began = link_.now(), .bulk = bulk};
        backoff_.reset();
    }
    const double spendable = std::min(allowed_ + balance_ / 4, most);
    return static_cast<std::size_t>(std::max(spendable - first_page_overhead, allowed_ / 4));
}

void CongestionControl::end_tick(std::span<const Bytes> pages, bool held_back) {
    balance_ += allowed_;
    for (const Bytes& page : pages) {
        link_.add_page(page.size() + datagram_overhead);
        balance_ -= static_cast<double>(page.size() + datagram_overhead);
    }
    // A link cannot save up the time that it stood idle.
    balance_ = std::clamp(balance_, -3 * rate_, held_back ? allowed_ : 0);
    held_back_ = held_back;
}

void CongestionControl::add_reliable(std::size_t bytes) {
    link_.add_bytes(bytes);
    reliable_ += static_cast<double>(bytes);
}

void CongestionControl::take(const Receipt& receipt) {
    sends_receipts_ = true;
    link_.take(receipt);
}

double CongestionControl::allowance() {
    if (!link_.heard()) {
        // Receipts that name no page are from a client that still lacks its catalogue, and can use none.
        if (sends_receipts_) {
            return least_rate;
        }
        // A client that sends no receipts is given the time that a slow link takes over a catalogue.
        const bool behind_bulk =
            drain_ && (link_.now() - drain_->began).count < drain_->bulk / (2 * least_rate);
        return behind_bulk ? least_rate : rate_;
    }
    // While nothing is heard, whatever is sent may be piling up in front of a link that has stalled.
    const double overdue = std::max(link_.silence().count - longest_usual_silence - 3 * link_.jitter(), 0.0);
    double allowed = std::max(rate_ * std::exp2(-overdue / 2), least_rate);
    if (drain_) {
        allowed = drain_->bulk > 0 ? least_rate : std::max(allowed / 2, least_rate);
    }
    const double repaid = std::min({backlog_, allowed * 2 / 3, allowed - least_rate});
    backlog_ = repaid > 0 ? backlog_ - repaid : 0;
    if (repaid > 0 || overdue > 0 || drain_) {
        judged_from_ = link_.now() + one_tick;
    }
    return allowed - repaid;
}

void CongestionControl::adjust() {
    if (drain_) {
        follow(*drain_);
        return;
    }
    if (backoff_ && !backoff_->measured && link_.newest_heard() >= backoff_->began - one_tick) {
        measure(*backoff_);
    }
    if (!link_.covers(judged_from_)) {
        if (!backoff_ && link_.newest_heard() + one_tick >= judged_from_) {
            grow();
        }
        return;
    }
    const double overflow = link_.overflow(judged_from_);
    if (overflow == 0 && link_.queue() <= tolerated_queue()) {
        backoff_.reset();
        grow();
    } else if (overflow == 0 && backoff_) {
        drain_ = {.began = link_.now()};
        backoff_.reset();
    } else {
        back_off(overflow);
    }
}

void CongestionControl::back_off(double overflow) {
    backoff_ = {link_.now(), rate_, overflow, link_.bytes_in_flight(), link_.latest_round_trip()};
    const double carried = std::max(link_.receipt_rate() * (1 - overflow), least_rate);
    rate_ = std::max(headroom * std::min(rate_, carried), least_rate);
    backlog_ = std::max(link_.bytes_in_flight() * (1 - overflow) - carried * link_.base_round_trip(), 0.0);
    balance_ = 0;
    judged_from_ = link_.now();
}

// The rate of the last few receipts is only a first guess: a hiccup makes it far too low. What was in flight
// was all sent at the old rate, so the time that it took to arrive is the better measure.
void CongestionControl::measure(Backoff& backoff) {
    backoff.measured = true;
    if (backoff.overflow == 0) {
        const double took = (link_.now() - backoff.began).count + 1;
        const double carried = backoff.in_flight / took;
        backlog_ =
            std::min(backlog_, std::max(link_.bytes_in_flight() - carried * link_.base_round_trip(), 0.0));
        // The delay fell even at the old rate, so that rate was not its cause.
        if (took < backoff.round_trip) {
            rate_ = backoff.rate_before;
            return;
        }
        // Both are counted in whole ticks. Where they roughly agree, the lower is likely to be the one that
        // is off.
        const double measured = std::max(headroom * std::min(backoff.rate_before, carried), least_rate);
        rate_ = measured < 0.8 * rate_ ? measured : std::max(rate_, measured);
    }
    backed_off_at_ = backoff.began;
}

void CongestionControl::follow(Drain& drain) {
    if (link_.newest_heard() < drain.began) {
        return;
    }
    const double round_trip = link_.latest_round_trip();
    if (!drain.first_trip || round_trip < drain.least_trip) {
        drain.first_trip = drain.first_trip.value_or(round_trip);
        drain.least_trip = round_trip;
        drain.least_at = link_.newest_heard();
    }
    const bool falling =
        (link_.newest_heard() - drain.least_at).count < 3 + 2 * link_.jitter() + round_trip / 8;
    if (falling && *drain.first_trip >= shortest_telling_queue) {
        return;
    }
    const double queue = *drain.first_trip - drain.least_trip;
    if (queue >= (drain.bulk > 0 ? shortest_telling_queue : tolerated_queue())) {
        rate_ = std::max(headroom * (drain.bulk > 0 ? drain.bulk / queue : rate_), least_rate);
        backed_off_at_ = link_.now();
    }
    // A delay that sending less did nothing for is not of our making: the path has changed, or is shared.
    if (drain.bulk == 0 && round_trip <= drain.least_trip + tolerated_queue()) {
        link_.rebase(drain.least_trip);
    }
    drain_.reset();
}

// A rate is raised only while it is fully used, because only then is it being tested. An unused rate that
// doubling has overshot decays.
void CongestionControl::grow() {
    const double proven = std::max(link_.receipt_rate(), first_rate / 2);
    if (!held_back_) {
        rate_ -= !backed_off_at_ && rate_ > 2 * proven ? rate_ / 64 : 0;
        return;
    }
    // A pause costs little, so one late receipt is reason enough for it.
    if (link_.latest_round_trip() - link_.base_round_trip() > tolerated_queue() - 1) {
        return;
    }
    double growth = std::exp2(1 / link_.base_round_trip()) - 1;
    if (backed_off_at_) {
        const double calm = (link_.now() - *backed_off_at_).count / calm_ticks;
        growth = std::min(growth, gentlest_growth * (1 + calm * calm * calm));
    }
    rate_ = std::max(rate_, std::min(rate_ * (1 + growth), 4 * proven));
}

} // namespace skerry::replica
