#pragma once

#include "client/link/session.hpp"
#include "shared/net/connection.hpp"

namespace skerry::link {

/// Turns a connection's running totals into the rates and the loss that the network panel shows.
class RateMeter {
public:
    explicit RateMeter(Time now) : since_(now) {}

    void measure(Time now, const net::Statistics& totals, NetStats& net_stats);

private:
    Time since_;
    net::Statistics before_;
    double received_ = 0;
    double expected_ = 0;
};

class Recording;

/// The client's side of a live game: it takes the player's controls and keeps a View up to date. It joins the
/// server, and reconnects after an outage until it is refused for good. Destroying a link without `quit`
/// looks like a crash, so the server holds the seat.
class Link {
public:
    /// If there is a `recording`, it must outlive the link.
    Link(net::JoinRequest request, Time now, Recording* recording = nullptr);

    /// Call this at any rate, ideally once a frame. `controls` is the player's response to the previous view;
    /// its view tick is filled in here. A button held for a single update is still sent, and each update with
    /// `toggle_ready` set counts as one press.
    void update(Time now, const world::Input& controls);
    const View& view() const { return view_; }
    /// Returns the way by which the server is reached, while the link is joined.
    std::optional<net::Way> way() const { return attempt_ ? attempt_->connection.way() : std::nullopt; }
    /// Lends out the view without copying it. Swap it, or a copy, back in before any other call.
    void swap_view(View& other) { std::swap(view_, other); }

    /// Sets View::focus, for the next update.
    void look_at(const std::optional<Focus>& focus) { view_.focus = focus; }
    void say(const std::string& text);
    /// Asks the server for something apart from the fight. The epoch is filled in from the view.
    void request(world::Request request);
    /// Keeps asking the server for View::inspection of this enemy. ActorId::none stops that.
    void inspect(ActorId enemy) { inspected_ = enemy; }
    /// Gives up the seat and the carried haul. Blocks for up to a second, until the server knows.
    void quit();
    /// Tells the server without waiting, so that many links can `quit` within the same second.
    void begin_quitting();

private:
    /// One connection, and the state that starts afresh with each connection.
    struct Attempt {
        net::Connection connection;
        Session session;
        RateMeter meter;
    };

    void connect(Time now);
    void play(Time now, const world::Input& controls);
    void keep_inspecting(Time now);
    void recover(Time now, const net::ConnectionEnd& ending, bool worth_retrying);

    net::JoinRequest request_;
    std::shared_ptr<net::ServerPin> pin_; ///< Handed from each connection to the next.
    Recording* recording_;
    std::optional<Attempt> attempt_;
    View view_;
    std::optional<Time> last_joined_;
    Time retry_at_{};
    ActorId inspected_{};
    Time inspect_at_{};
};

} // namespace skerry::link
