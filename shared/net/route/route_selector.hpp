#pragma once

#include "shared/net/route/probe.hpp"

#include <functional>

namespace skerry::net {

/// The client's side of one connection's probes. It keeps testing every route to the server, and chooses the
/// one that the connection uses: any direct route before a relayed one, and then a clearly quicker one. It
/// has no socket or clock.
class RouteSelector {
public:
    using Send = std::function<void(const Route& route, ByteView datagram)>;

    RouteSelector(const SessionKeys& keys, const Route& first);

    /// Does nothing if the route is known already.
    void add(const Route& route);
    /// Sends the probes that are due, and may change `current`. Pass on all that has arrived before calling
    /// this, or a client that was itself held up would blame the route.
    void update(Time now, const Send& send);
    /// Returns false unless the datagram is the first echo of a probe that was sent on this route.
    bool receive(ByteView datagram, const Route& from, Time now);

    const Route& current() const { return candidates_[current_].route; }
    /// Whether the current route has stopped answering, and no other has taken its place.
    bool is_failing() const;
    /// Whether the server has ever answered on this route.
    bool has_answered(const Route& route) const;

private:
    struct SentProbe {
        std::uint32_t counter = 0;
        Time at;
    };

    struct Candidate {
        Route route;
        std::optional<Time> probed_at; ///< Without this, a probe is due at once.
        std::vector<SentProbe> awaited;
        std::vector<Clock::duration> round_trips; ///< The latest few.
        std::uint64_t cookie = 0;
        std::uint32_t newest_answered = 0;  ///< A probe's counter.
        std::uint32_t first_unanswered = 0; ///< The counter of the first probe since the last echo.
        int unanswered = 0;                 ///< Probes sent since the last echo.
        int streak = 0;                     ///< Echoes since the route was last silent.
        bool has_failed = false;

        /// Returns the least of the latest round trips, so that one late frame does not count against it.
        Clock::duration round_trip() const;
    };

    Clock::duration interval_for(const Candidate& candidate) const;
    void probe(Candidate& candidate, Time now, const Send& send);
    bool should_replace_current(const Candidate& candidate) const;

    ProbeKey key_;
    std::vector<Candidate> candidates_;
    std::size_t current_ = 0;
    std::uint32_t sent_ = 0;
    bool server_answers_ = false; ///< A server from before there were probes never does.
};

} // namespace skerry::net
