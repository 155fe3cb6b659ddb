#pragma once

#include "client/link/session.hpp"
#include "server/host/input_queue.hpp"
#include "shared/core/random.hpp"
#include "shared/replica/snapshot_sender.hpp"

#include <functional>
#include <map>

namespace skerry::link::test {

using namespace std::chrono_literals;

struct Weather {
    Time delay{};  ///< One way.
    Time jitter{}; ///< Either way from the delay.
    Ratio loss{0};
};

constexpr Weather calm{};
constexpr Weather rough{75ms, 30ms, {50}};

/// A real session watching a world whose every move the test knows, in virtual time. Enemies walk round a
/// circle, and the one player is moved by the inputs that arrive.
class Stage {
public:
    static constexpr Length enemy_stride = 150;

    explicit Stage(Weather first_weather, std::uint16_t enemies = 1);

    /// Where each enemy is at any moment.
    static Vec2 enemy_at(double tick);

    void frame(const world::Input& controls = {});
    /// Calls `after_each` after every frame.
    void run(Time span, const world::Input& controls = {}, const std::function<void()>& after_each = {});
    void send_catalogue(Time extra_delay = {});
    void send(net::Bytes message, Time extra_delay = {});

    const Player& me() const { return *view.me(); }

    Weather weather;
    Time frame_time{1.0 / 60};
    double server_pace = 1;
    world::Catalogue catalogue;
    replica::State state;
    std::vector<world::Event> events; ///< For the next tick.
    std::vector<world::Input> applied;
    View view;
    /// Told of each message as the session takes it.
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
