#pragma once

#include "shared/relay/protocol.hpp"

#include <optional>

namespace skerry::relay {

/// The timing of one request to a relay, which is made again and again until it succeeds. Each attempt is a
/// hello, and then the request itself with the cookie that the hello brought.
class Attempts {
public:
    /// Begins a request at `when`, unless one is under way or due sooner.
    void start(Time when);
    void stop();

    /// Returns true if a hello is to be sent now.
    bool take_due(Time now);
    /// Returns true if a hello awaits this cookie. Repeated cookies therefore cause no further requests.
    bool take_cookie();
    /// Notes a refusal, after which the attempts go on.
    void note_answer() { unanswered_since_.reset(); }

    bool is_under_way() const { return made_ > 0; }
    /// Returns for how long attempts have been neither granted nor refused.
    Clock::duration silence(Time now) const;

private:
    std::optional<Time> due_ = Time::min();
    std::optional<Time> unanswered_since_;
    std::size_t made_ = 0;
    std::size_t cookies_awaited_ = 0;
};

/// An end reports silence after this long, which is time for six attempts.
constexpr Milliseconds patience{2000};

} // namespace skerry::relay
