#pragma once

#include "shared/replica/pacing/link_estimator.hpp"

namespace skerry::replica {

/// Each datagram also carries the seal, ENet's header and command, and the UDP, IP and Ethernet headers.
constexpr std::size_t datagram_overhead = net::seal_overhead + 12 + 8 + 20 + 14;

/// Decides how many bytes one client is sent on each tick: as many as its link carries with a short queue.
/// The rate doubles with each round trip until the link pushes back, then stays just under what got through,
/// and tries for more ever faster as time passes. Loss that is only chance never lowers it.
class CongestionControl {
public:
    /// Rates are in bytes a tick, with headers. A client that sends no receipts stays at this one, 480
    /// kbit/s.
    static constexpr double first_rate = 2000;
    /// This is 120 kbit/s, which carries the whole of a small fight.
    static constexpr double least_rate = 500;

    static constexpr std::size_t no_ceiling = std::size_t{1} << 30U;

    /// Gives how many bytes of pages may be sent on this tick. `ceiling` is the most that the host allows on
    /// this tick, in bytes of whole datagrams. If it is 0, so is the result.
    std::size_t begin_tick(std::size_t ceiling = no_ceiling);
    /// `held_back` says whether more would have been sent, had the budget allowed.
    void end_tick(std::span<const Bytes> pages, bool held_back);
    /// Counts a reliable message, which uses the same link but is sent whatever the budget.
    void add_reliable(std::size_t bytes);
    void take(const Receipt& receipt);

private:
    /// A back-off lasts from the lowering of the rate until the link is seen to be clear.
    struct Backoff {
        Ticks began;
        double rate_before = 0;
        double overflow = 0;
        double in_flight = 0;  ///< The bytes in flight when the back-off began.
        double round_trip = 0; ///< The round trip at that time.
        bool measured = false; ///< Those bytes have arrived, which has shown the link's rate.
    };
    /// During a drain almost nothing is sent, until the round trip stops falling. This empties a queue of
    /// unknown length, such as the one behind a catalogue or one that a back-off did not clear.
    struct Drain {
        Ticks began;
        double bulk = 0;                  ///< The bytes of the catalogue, if it is for one.
        std::optional<double> first_trip; ///< The round trip of what was sent as it began.
        double least_trip = 0;
        Ticks least_at;
    };

    void adjust();
    void back_off(double overflow);
    void measure(Backoff& backoff);
    void follow(Drain& drain);
    void grow();
    double allowance();
    double tolerated_queue() const { return 2 + 2 * link_.jitter(); }

    LinkEstimator link_;
    double rate_ = first_rate;
    double allowed_ = 0;  ///< The bytes allowed on this tick.
    double balance_ = 0;  ///< What was allowed and not spent, which makes up for the sender's estimates.
    double backlog_ = 0;  ///< Bytes that wait in the link's queue, and must be made up for by sending less.
    double reliable_ = 0; ///< The reliable bytes sent since the last tick.
    bool held_back_ = false;
    bool sends_receipts_ = false;
    Ticks judged_from_; ///< What was sent before this tick says nothing of the present rate.
    std::optional<Ticks> backed_off_at_;
    std::optional<Backoff> backoff_;
    std::optional<Drain> drain_;
};

} // namespace skerry::replica
