#pragma once

#include "shared/replica/messages.hpp"

#include <deque>

namespace skerry::replica {

/// What one client's receipts say of its link: the round trip, the queue, the rate and the loss. Its only
/// clock is the tick, so times are in ticks and rates in bytes a tick.
class LinkEstimator {
public:
    /// Begins a tick.
    void advance() { now_ += one_tick; }
    /// For each page in turn, with all that it takes on the link.
    void add_page(std::size_t bytes);
    /// For anything else that goes down the same link.
    void add_bytes(std::size_t bytes) { sent_bytes_ += static_cast<double>(bytes); }
    /// It may be anything: a client that lies only floods or starves itself.
    void take(const Receipt& receipt);

    Ticks now() const { return now_; }
    /// Whether any receipt has come. The rest mean nothing until one has.
    bool heard() const { return !samples_.empty(); }
    /// Since a receipt last told of a newer page.
    Ticks silence() const { return now_ - samples_.back().arrived; }
    /// When the newest page that has been heard of was sent.
    Ticks newest_heard() const { return samples_.back().page.tick; }

    double latest_round_trip() const { return samples_.back().round_trip; }
    /// With no queue: the least of the last ten seconds or so.
    double base_round_trip() const { return std::min(least_now_, least_before_); }
    /// The least of the last few receipts, since jitter only ever adds to it.
    double round_trip() const;
    double queue() const { return std::max(round_trip() - base_round_trip(), 0.0); }
    /// How much the round trip differs from one receipt to the next.
    double jitter() const { return jitter_; }
    /// Takes that round trip to have no queue in it.
    void rebase(double round_trip) { least_now_ = least_before_ = round_trip; }

    /// At which the newest page heard of has lately moved through all that was sent, lost or not.
    double receipt_rate() const;
    /// Sent since the newest page heard of.
    double bytes_in_flight() const { return sent_bytes_ - samples_.back().page.bytes_through; }
    /// Whether there are enough receipts for what was sent from that tick on to judge it by.
    bool covers(Ticks sent_from) const;
    /// The share of the pages sent from that tick on that were lost to a full queue; 0 if chance explains it.
    double overflow(Ticks sent_from) const;

private:
    struct SentPage {
        Ticks tick;
        std::uint32_t first_pages = 0; ///< How many ticks have had pages, up to this one's.
        double bytes_through = 0;      ///< All that was sent, up to its end.
    };
    struct Sample {
        Ticks arrived;
        Receipt receipt;
        SentPage page; ///< The receipt's newest.
        double round_trip = 0;
    };

    const Sample& first_sample_from(Ticks sent_from) const;

    Ticks now_;
    double sent_bytes_ = 0;
    std::uint32_t pages_sent_ = 0;
    std::uint32_t first_pages_sent_ = 0;
    Ticks last_sent_at_;
    std::deque<SentPage> pages_; ///< The latest that were sent.
    std::deque<Sample> samples_; ///< Of the last few seconds, and one a tick at most.
    double jitter_ = 0;
    double last_round_trip_ = 0;
    double least_now_ = 0;
    double least_before_ = 0;
    Ticks least_since_;
};

} // namespace skerry::replica
