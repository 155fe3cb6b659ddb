#pragma once

#include "shared/replica/messages/messages.hpp"

#include <deque>

namespace skerry::replica {

/// Estimates a link's round trip, queue, rate and loss from one client's receipts. Its only clock is the
/// tick, so times are in ticks and rates are in bytes a tick.
class LinkEstimator {
public:
    /// Begins a tick.
    void advance() { now_ += one_tick; }
    /// Call this for each page in turn, with the bytes that the page takes on the link.
    void add_page(std::size_t bytes);
    /// Counts any other bytes that go down the same link.
    void add_bytes(std::size_t bytes) { sent_bytes_ += static_cast<double>(bytes); }
    /// The receipt is untrusted, but a client that lies only floods or starves itself.
    void take(const Receipt& receipt);

    Ticks now() const { return now_; }
    /// Says whether any receipt has come. The functions below mean nothing until one has.
    bool heard() const { return !samples_.empty(); }
    /// Gives the time since a receipt last named a newer page.
    Ticks silence() const { return now_ - samples_.back().arrived; }
    /// Gives the tick on which the newest page that a receipt has named was sent.
    Ticks newest_heard() const { return samples_.back().page.tick; }

    double latest_round_trip() const { return samples_.back().round_trip; }
    /// Estimates the round trip with no queue, as the least of the last ten seconds or so.
    double base_round_trip() const { return std::min(least_now_, least_before_); }
    /// Gives the least round trip of the last few receipts, since jitter only ever adds to it.
    double round_trip() const;
    double queue() const { return std::max(round_trip() - base_round_trip(), 0.0); }
    /// Gives how much the round trip differs from one receipt to the next.
    double jitter() const { return jitter_; }
    /// Takes `round_trip` as the new estimate of the round trip with no queue.
    void rebase(double round_trip) { least_now_ = least_before_ = round_trip; }

    /// Gives the rate at which receipts have lately advanced through the bytes sent, whether lost or not.
    double receipt_rate() const;
    /// Gives the bytes sent after the newest page that a receipt has named.
    double bytes_in_flight() const { return sent_bytes_ - samples_.back().page.bytes_through; }
    /// Says whether enough receipts have come to judge what was sent from that tick on.
    bool covers(Ticks sent_from) const;
    /// Gives the share of pages since that tick that a full queue dropped, or 0 if chance explains the loss.
    double overflow(Ticks sent_from) const;

private:
    struct SentPage {
        Ticks tick;
        std::uint32_t first_pages = 0; ///< How many ticks have had pages, up to this one's.
        double bytes_through = 0;      ///< All the bytes sent, up to the end of this page.
    };
    struct Sample {
        Ticks arrived;
        Receipt receipt;
        SentPage page; ///< The newest page that the receipt names.
        double round_trip = 0;
    };

    const Sample& first_sample_from(Ticks sent_from) const;

    Ticks now_;
    double sent_bytes_ = 0;
    std::uint32_t pages_sent_ = 0;
    std::uint32_t first_pages_sent_ = 0;
    Ticks last_sent_at_;
    std::deque<SentPage> pages_; ///< The pages sent most recently.
    std::deque<Sample> samples_; ///< The last few seconds' receipts, at most one a tick.
    double jitter_ = 0;
    double last_round_trip_ = 0;
    double least_now_ = 0;
    double least_before_ = 0;
    Ticks least_since_;
};

} // namespace skerry::replica
