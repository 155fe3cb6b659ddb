#include "shared/net/route/route_selector.hpp"

#include <algorithm>

namespace skerry::net {
namespace {

constexpr Milliseconds current_probe_interval{250};
constexpr Milliseconds standby_probe_interval{500};
/// This is still often enough to keep a NAT's mapping and a relay's session open.
constexpr Milliseconds dead_probe_interval{2000};
/// An unanswered probe is repeated after a round trip and this much slack, but never sooner than the least.
constexpr Milliseconds probe_slack{50};
constexpr Milliseconds least_probe_retry{100};
constexpr Milliseconds assumed_round_trip{150};

/// These count the probes sent since the last echo, of which the newest may still be on its way.
constexpr int unanswered_when_doubtful = 2;
constexpr int unanswered_when_failed = 5;
constexpr int unanswered_when_dead = 10;

constexpr std::size_t round_trips_kept = 4;
constexpr std::size_t probes_awaited = 32;
/// A route that has failed must answer for a few seconds before it is preferred again.
constexpr int streak_after_failure = 6;
/// Of two routes of one kind, the other must be quicker by a quarter, and by this much.
constexpr Milliseconds least_gain{15};

} // namespace

Clock::duration RouteSelector::Candidate::round_trip() const {
    return round_trips.empty() ? Clock::duration(assumed_round_trip) : std::ranges::min(round_trips);
}

RouteSelector::RouteSelector(const SessionKeys& keys, const Route& first) : key_(keys) {
    add(first);
}

void RouteSelector::add(const Route& route) {
    if (std::ranges::count(candidates_, route, &Candidate::route) == 0) {
        candidates_.push_back({route});
    }
}

void RouteSelector::update(Time now, const Send& send) {
    for (Candidate& candidate : candidates_) {
        if (!candidate.probed_at || now - *candidate.probed_at >= interval_for(candidate)) {
            probe(candidate, now, send);
        }
    }
    const auto rank = [this](const Candidate& candidate) {
        return std::tuple(!should_replace_current(candidate), candidate.route.is_relayed(),
                          candidate.round_trip());
    };
    if (const auto best = std::ranges::min_element(candidates_, {}, rank); should_replace_current(*best)) {
        candidates_[current_].has_failed |= is_failing();
        current_ = static_cast<std::size_t>(best - candidates_.begin());
        probe(*best, now, send);
    }
}

bool RouteSelector::receive(ByteView datagram, const Route& from, Time now) {
    const auto candidate = std::ranges::find(candidates_, from, &Candidate::route);
    const std::optional<Probe> echo = candidate == candidates_.end() ? std::nullopt : key_.decode(datagram);
    if (!echo || !echo->is_echo()) {
        return false;
    }
    const auto sent = std::ranges::find(candidate->awaited, echo->counter, &SentProbe::counter);
    if (sent == candidate->awaited.end()) {
        return false;
    }
    if (candidate->round_trips.size() == round_trips_kept) {
        candidate->round_trips.erase(candidate->round_trips.begin());
    }
    candidate->round_trips.push_back(now - sent->at);
    candidate->awaited.erase(sent);
    candidate->unanswered = 0;
    candidate->streak = std::min(candidate->streak + 1, streak_after_failure);
    server_answers_ = true;
    if (echo->counter > candidate->newest_answered) {
        candidate->newest_answered = echo->counter;
        candidate->cookie = echo->cookie;
        // The server sees this client at a new address, and will move there when the cookie comes back.
        if (from == current() && echo->kind != Probe::Kind::echo_selected) {
            candidate->probed_at.reset();
        }
    }
    return true;
}

bool RouteSelector::is_failing() const {
    return candidates_[current_].unanswered >= unanswered_when_failed;
}

bool RouteSelector::has_answered(const Route& route) const {
    const auto candidate = std::ranges::find(candidates_, route, &Candidate::route);
    return candidate != candidates_.end() && !candidate->round_trips.empty();
}

Clock::duration RouteSelector::interval_for(const Candidate& candidate) const {
    const bool in_doubt = server_answers_ && candidates_[current_].unanswered >= unanswered_when_doubtful;
    if (!in_doubt && candidate.unanswered == 0) {
        return candidate.route == current() ? current_probe_interval : standby_probe_interval;
    }
    if (!in_doubt && candidate.unanswered >= unanswered_when_dead) {
        return dead_probe_interval;
    }
    return std::max<Clock::duration>(candidate.round_trip() + probe_slack, least_probe_retry);
}

void RouteSelector::probe(Candidate& candidate, Time now, const Send& send) {
    const Probe::Kind kind = candidate.route == current() ? Probe::Kind::select : Probe::Kind::test;
    send(candidate.route, key_.encode({kind, ++sent_, candidate.cookie}));
    if (candidate.awaited.size() == probes_awaited) {
        candidate.awaited.erase(candidate.awaited.begin());
    }
    candidate.awaited.push_back({sent_, now});
    candidate.probed_at = now;
    if (candidate.unanswered == 0) {
        candidate.first_unanswered = sent_;
    }
    candidate.unanswered = std::min(candidate.unanswered + 1, unanswered_when_dead);
    if (candidate.unanswered >= unanswered_when_failed) {
        candidate.streak = 0;
    }
}

bool RouteSelector::should_replace_current(const Candidate& candidate) const {
    const Candidate& in_use = candidates_[current_];
    if (&candidate == &in_use || candidate.streak == 0 || candidate.unanswered >= unanswered_when_doubtful) {
        return false;
    }
    // When the client's own link stalls, every route is silent. So the other must have answered a later
    // probe.
    if (is_failing()) {
        return candidate.newest_answered > in_use.first_unanswered;
    }
    if (candidate.has_failed && candidate.streak < streak_after_failure) {
        return false;
    }
    if (candidate.route.is_relayed() != in_use.route.is_relayed()) {
        return in_use.route.is_relayed();
    }
    const Clock::duration gain = in_use.round_trip() - candidate.round_trip();
    return in_use.round_trips.size() == round_trips_kept &&
           candidate.round_trips.size() == round_trips_kept && gain > least_gain &&
           gain > in_use.round_trip() / 4;
}

} // namespace skerry::net
