#pragma once

#include "client/link/session.hpp"
#include "server/host/session/input_queue.hpp"
#include "shared/core/random.hpp"
#include "shared/replica/snapshot/sender.hpp"

#include <functional>
#include <map>

namespace skerry::link::test {

using namespace std::chrono_literals;

/// The network between the virtual server and its client, which is the same in both directions.
struct LinkConditions {
    Time delay{};  ///< One way.
    Time jitter{}; ///< Either way from the delay.
    Ratio loss{0};
};

constexpr LinkConditions perfect_link{};
constexpr LinkConditions bad_link{75ms, 30ms, {50}};

/// Runs a real Session against a fake server in virtual time, so that a test knows the true state of the
/// world. Enemies walk round a circle, and the only player is moved by the inputs that arrive.
class VirtualGame {
public:
    static constexpr Length enemy_stride = 150;

    explicit VirtualGame(LinkConditions initial, std::uint16_t enemies = 1);

    /// Returns the true position of every enemy at that tick.
    static Vec2 enemy_at(double tick);

    void frame(const world::Input& controls = {});
    /// Calls `after_each` after every frame.
    void run(Time span, const world::Input& controls = {}, const std::function<void()>& after_each = {});
    void send_catalogue(Time extra_delay = {});
    void send(Bytes message, Time extra_delay = {});

    const Player& me() const { return *view.me(); }

    LinkConditions conditions;
    Time frame_time{1.0 / 60};
    double server_pace = 1;
    world::Catalogue catalogue;
    std::optional<world::PlayerRules>
        equipped; ///< What the server walks the player by, if not the catalogue's.
    replica::State state;
    std::vector<world::Event> events; ///< Sent with the next tick.
    std::vector<world::Input> applied;
    View view;
    /// Is called for each message just before the session receives it.
    std::function<void(Time, const net::Message&)> on_arrival;

private:
    void tick();
    void post(std::multimap<Time, net::Message>& wire, Time sent, net::Message message);

    Random random_{1};
    Time now_{};
    Time next_tick_{};
    Session session_;
    replica::SnapshotHistory history_;
    replica::SnapshotSender sender_{Seat{0}};
    std::multimap<Time, net::Message> down_;
    std::multimap<Time, net::Message> up_;
    host::InputQueue queue_;
};

} // namespace skerry::link::test
