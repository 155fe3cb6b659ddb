#include "shared/relay/attempts.hpp"

namespace skerry::relay {
namespace {

/// The wait after each attempt. The first few are short, because a friend is waiting to play.
constexpr std::array retry_waits{Milliseconds{250}, Milliseconds{250},  Milliseconds{250}, Milliseconds{250},
                                 Milliseconds{500}, Milliseconds{1000}, Milliseconds{2000}};

} // namespace

void Attempts::start(Time when) {
    if (!is_under_way()) {
        due_ = std::min(due_.value_or(when), when);
    }
}

void Attempts::stop() {
    *this = {};
    due_.reset();
}

bool Attempts::take_due(Time now) {
    if (!due_ || now < *due_) {
        return false;
    }
    made_ = std::min(made_ + 1, retry_waits.size());
    due_ = now + retry_waits[made_ - 1];
    cookies_awaited_ = std::min(cookies_awaited_ + 1, retry_waits.size());
    unanswered_since_ = unanswered_since_.value_or(now);
    return true;
}

bool Attempts::take_cookie() {
    if (cookies_awaited_ == 0) {
        return false;
    }
    --cookies_awaited_;
    return true;
}

Clock::duration Attempts::silence(Time now) const {
    return now - unanswered_since_.value_or(now);
}

} // namespace skerry::relay
