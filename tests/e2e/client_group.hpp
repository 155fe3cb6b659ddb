#pragma once

#include "client/link/link.hpp"
#include "tests/harness/relay.hpp"
#include "tests/harness/server.hpp"

#include <deque>
#include <functional>
#include <string>
#include <vector>

namespace skerry::test {

using namespace std::chrono_literals;

/// 150 ms round trip, 30 ms of jitter and 5% loss each way.
constexpr Conditions bad_link{.delay = 75ms, .jitter = 30ms, .loss = 0.05, .duplication = 0.02};

/// The real server, hosting a scenario given as text.
class Arena {
public:
    explicit Arena(const std::string& scenario, int seats = 8);

    const std::string& invite() const { return server_.invite(); }
    Server& server() { return server_; }

private:
    TempDir dir_;
    Server server_;
};

/// Returns the JSON of an enemy that stands still and strikes all round, far enough to cover a whole pen.
std::string sentry(double x, double telegraph, double recovery, double cooldown = 0);
/// Returns a scenario of walled pens, 8 u square, each with a player and a sentry. Neighbours differ in
/// timing.
std::string pens(int count, Ticks recovery = {12});

net::JoinRequest request_for(const std::string& invite,
                             const net::Identity& identity = net::Identity::fresh());

/// A player that runs in the test's own process.
struct Client {
    using Controller = std::function<world::Input(const link::View&)>;

    Client(const net::JoinRequest& request, Controller initial, link::Recording* recording)
        : link(request, link::steady_now(), recording), controller(std::move(initial)) {}

    const link::View& view() const { return link.view(); }
    bool playing() const { return view().status == link::Status::playing; }
    /// Whether the client has lately been delayed more than any relay explains, because the machine was busy.
    bool disturbed() const { return link::steady_now() < disturbed_until; }

    link::Link link;
    Controller controller; ///< Called once a frame while the client is playing.
    link::Time last_frame = link::steady_now();
    link::Time frame_time{};
    link::Time last_moved = last_frame;
    link::Time disturbed_until{};
    link::Time longest_honest_round_trip = 300ms;
};

/// Runs several clients together, at sixty frames a second of real time.
class ClientGroup {
public:
    Client& join(const net::JoinRequest& request, Client::Controller controller = {},
                 link::Recording* recording = nullptr);
    Client& join(const std::string& invite, Client::Controller controller = {}) {
        return join(request_for(invite), std::move(controller));
    }
    /// Drops the newest client as a crash would.
    void drop_last() { clients_.pop_back(); }

    /// Asks `done` after every frame. The limit only turns a hang into a failure.
    bool play_until(const std::function<bool()>& done, int limit_seconds = 90);
    bool all_playing();
    /// Plays until that client's view has moved on by `span`.
    bool play_for(const Client& client, Ticks span);

private:
    std::deque<Client> clients_;
};

/// Counts the events of that type in the last update whose target was the local player.
int events_on_me(const link::View& view, world::EventType type);

} // namespace skerry::test
