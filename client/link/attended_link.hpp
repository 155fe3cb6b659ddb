#pragma once

#include "client/link/link.hpp"

#include <condition_variable>
#include <mutex>
#include <thread>

namespace skerry::link {

/// A link on the real clock, for a window. While no frame comes, as when the window is hidden or dragged, a
/// thread of its own keeps the seat with neutral input. The view changes only in `frame`.
class AttendedLink {
public:
    explicit AttendedLink(net::JoinRequest request, Recording* recording = nullptr);
    ~AttendedLink();
    AttendedLink(const AttendedLink&) = delete;
    AttendedLink& operator=(const AttendedLink&) = delete;

    /// Call once a frame, before drawing. See Link::update.
    const View& frame(const world::Input& controls);
    const View& view() const { return view_; }
    void say(const std::string& text);
    void inspect(ActorId enemy);
    void quit();

private:
    void attend();
    void give_link_a_copy();

    std::mutex mutex_;
    std::condition_variable closed_;
    bool closing_ = false;
    Link link_;
    Time last_frame_;
    /// The link's own view is lent to this from one frame to the next, since a horde is too large to copy so
    /// often. Only when the link must go on between frames is it given a copy.
    View view_;
    bool lent_ = false;
    std::thread attendant_;
};

} // namespace skerry::link
