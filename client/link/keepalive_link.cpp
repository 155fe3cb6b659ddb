#include "client/link/keepalive_link.hpp"

#include <condition_variable>
#include <utility>

namespace skerry::link {
namespace {

/// This is longer than any frame of a window that is merely slow.
constexpr Time stalled_after{0.25};
constexpr std::chrono::milliseconds keep_alive_interval{30};

} // namespace

KeepaliveLink::KeepaliveLink(net::JoinRequest request, Recording* recording)
    : link_(std::move(request), steady_now(), recording), last_frame_(steady_now()),
      thread_([this](const std::stop_token& stop) { keep_alive(stop); }) {}

const View& KeepaliveLink::frame(const world::Input& controls, const std::optional<Focus>& focus) {
    const std::scoped_lock lock(mutex_);
    last_frame_ = steady_now();
    if (lent_) {
        link_.swap_view(view_);
    }
    link_.look_at(focus);
    link_.update(last_frame_, controls);
    link_.swap_view(view_);
    lent_ = true;
    return view_;
}

void KeepaliveLink::say(const std::string& text) {
    const std::scoped_lock lock(mutex_);
    link_.say(text);
}

void KeepaliveLink::request(const world::Request& request) {
    const std::scoped_lock lock(mutex_);
    // The link takes the epoch from the view that the player saw, so it has that view for the call.
    if (lent_) {
        link_.swap_view(view_);
    }
    link_.request(request);
    if (lent_) {
        link_.swap_view(view_);
    }
}

void KeepaliveLink::inspect(ActorId enemy) {
    const std::scoped_lock lock(mutex_);
    link_.inspect(enemy);
}

void KeepaliveLink::quit() {
    const std::scoped_lock lock(mutex_);
    give_link_a_copy();
    link_.quit();
}

void KeepaliveLink::keep_alive(const std::stop_token& stop) {
    std::condition_variable_any sleeper;
    std::unique_lock lock(mutex_);
    while (!sleeper.wait_for(lock, stop, keep_alive_interval, [&] { return stop.stop_requested(); })) {
        if (const Time now = steady_now(); now - last_frame_ > stalled_after) {
            give_link_a_copy();
            const Player* me = link_.view().me();
            link_.update(now, {.aim = me == nullptr ? Angle{} : me->motion.facing});
        }
    }
}

void KeepaliveLink::give_link_a_copy() {
    if (std::exchange(lent_, false)) {
        View copy = view_;
        link_.swap_view(copy);
    }
}

} // namespace skerry::link
