#pragma once

#include "client/link/link.hpp"

#include <mutex>
#include <thread>

namespace skerry::link {

/// Runs a Link on the real clock, for the window. When frames stop, as when the window is hidden or dragged,
/// a background thread sends neutral input to keep the seat. The view changes only in `frame`.
class KeepaliveLink {
public:
    explicit KeepaliveLink(net::JoinRequest request, Recording* recording = nullptr);

    /// Call this once a frame, before drawing. See Link::update.
    const View& frame(const world::Input& controls, const std::optional<Focus>& focus = {});
    const View& view() const { return view_; }
    void say(const std::string& text);
    void request(const world::Request& request);
    void inspect(ActorId enemy);
    void quit();

private:
    void keep_alive(const std::stop_token& stop);
    void give_link_a_copy();

    std::mutex mutex_;
    Link link_;
    Time last_frame_;
    /// Between frames this holds the link's own view, swapped out because a horde is too large to copy every
    /// frame. The link is given a copy only when the background thread has to update it.
    View view_;
    bool lent_ = false;
    std::jthread thread_; ///< Declared last, so that it starts last and stops first.
};

} // namespace skerry::link
