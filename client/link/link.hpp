#pragma once

#include "client/link/view.hpp"
#include "shared/net/connection.hpp"

#include <memory>
#include <string>

namespace skerry::link {

class Recording;

/// A seat at a live server. It connects, and after an outage connects again until it is refused for good.
class Link {
public:
    /// A `recording` must outlive the link.
    Link(net::JoinRequest request, Time now, Recording* recording = nullptr);
    /// Without `quit` this is like a crash: the server holds the seat.
    ~Link();
    Link(Link&& other) noexcept;
    Link& operator=(Link&& other) noexcept;

    /// Call at any rate, ideally once a frame. `controls` is what the player is doing now, in answer to the
    /// view of the last update; its view tick is filled in here. A button held for a single update is still
    /// sent, and each update with `toggle_ready` set is one press.
    void update(Time now, const world::Input& controls);
    const View& view() const;
    /// For lending the view out with no copy. It, or a copy, must be back before any other call.
    void swap_view(View& other);

    void say(const std::string& text);
    /// Keeps the view's inspection of this enemy fresh. ActorId::none stops it.
    void inspect(ActorId enemy);
    /// Gives up the seat and the carried haul. Blocks until the server has heard, for a second at most.
    void quit();

private:
    class Impl;
    std::unique_ptr<Impl> impl_;
};

} // namespace skerry::link
