#include "client/link/attended_link.hpp"

#include <utility>

namespace skerry::link {
namespace {

/// Longer than any frame of a window that is merely slow.
constexpr Time stalled_after{0.25};
constexpr std::chrono::milliseconds attend_every{30};

} // namespace

AttendedLink::AttendedLink(net::JoinRequest request, Recording* recording)
    : link_(std::move(request), steady_now(), recording), last_frame_(steady_now()),
      attendant_([this] { attend(); }) {}

AttendedLink::~AttendedLink() {
    {
        const std::scoped_lock lock(mutex_);
        closing_ = true;
    }
    closed_.notify_one();
    attendant_.join();
}

const View& AttendedLink::frame(const world::Input& controls) {
    const std::scoped_lock lock(mutex_);
    last_frame_ = steady_now();
    if (lent_) {
        link_.swap_view(view_);
    }
    link_.update(last_frame_, controls);
    link_.swap_view(view_);
    lent_ = true;
    return view_;
}

void AttendedLink::say(const std::string& text) {
    const std::scoped_lock lock(mutex_);
    link_.say(text);
}

void AttendedLink::inspect(ActorId enemy) {
    const std::scoped_lock lock(mutex_);
    link_.inspect(enemy);
}

void AttendedLink::quit() {
    const std::scoped_lock lock(mutex_);
    give_link_a_copy();
    link_.quit();
}

void AttendedLink::attend() {
    std::unique_lock lock(mutex_);
    while (!closed_.wait_for(lock, attend_every, [this] { return closing_; })) {
        if (const Time now = steady_now(); now - last_frame_ > stalled_after) {
            give_link_a_copy();
            const Player* me = link_.view().me();
            link_.update(now, {.aim = me == nullptr ? Angle{} : me->motion.facing});
        }
    }
}

void AttendedLink::give_link_a_copy() {
    if (std::exchange(lent_, false)) {
        View copy = view_;
        link_.swap_view(copy);
    }
}

} // namespace skerry::link
