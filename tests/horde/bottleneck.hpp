#pragma once

#include "client/link/session.hpp"
#include "shared/core/random.hpp"
#include "shared/replica/pacing/congestion_control.hpp"
#include "shared/replica/snapshot/sender.hpp"
#include "tests/horde/recorded_scene.hpp"

#include <map>

namespace skerry::test {

using namespace std::chrono_literals;
using link::Time;

/// Describes the link to a client. The way back has the same delay, jitter and loss, but no rate limit.
struct LinkModel {
    double megabits = 1; ///< Megabits a second.
    Time buffer = 2s;    ///< A datagram that would wait longer in the queue is dropped.
    Time delay = 25ms;   ///< One way.
    Time jitter{};       ///< Either way from the delay.
    Ratio loss{0};
    bool cut = false; ///< Nothing gets through.
};

/// Holds how fresh a client's state was, and what its link went through, over some ticks.
struct Measurements {
    double megabits = 0;   ///< Megabits a second that were offered to the link.
    double overflowed = 0; ///< The share of them that the queue had no room for.
    Time mean_wait{};      ///< Of a tick's first page, in the queue.
    Time longest_wait{};
    // The ages are in ticks, and are the worst. They count from the newest tick that has arrived.
    std::int32_t own_age = 0;
    std::int32_t telegraph_age = 0;
    std::int32_t slot_age = 0;
    double near_age = 0;        ///< The mean, of the enemies within 3 u.
    std::int32_t held_back = 0; ///< Ticks.
    std::int32_t thinned = 0;   ///< Pages.
};

/// A scene of the benchmark, sent through a queue to a real session, in virtual time. Each page that arrives
/// is checked against the server's state.
class Bottleneck {
public:
    Bottleneck(bench::SceneKind kind, int enemies, LinkModel first_path, std::uint64_t seed = 1);

    void tick();
    Measurements run(Ticks length);
    /// Plays until the client shows every enemy of the present epoch, and gives how long that took.
    Time fill(Ticks limit = one_second * 30);
    /// Sends the catalogue again, as a docking or a reload does.
    void begin_epoch();

    LinkModel path;
    bool acknowledges = true;  ///< If not, the server hears nothing from the client.
    bool takes_updates = true; ///< If not, it is treated as the last release is.
    link::View view;

private:
    void serve();
    void send(net::Channel channel, Bytes message);
    void frame();
    void check(const Bytes& message);
    void measure_ages();
    Time crossing();

    RecordedScene& scene_;
    std::size_t ticks_served_ = 0;
    Random random_;
    replica::State state_;
    std::uint32_t epoch_ = 0;
    replica::SnapshotHistory history_;
    replica::SnapshotSender sender_{Seat{}};
    replica::CongestionControl congestion_;
    std::uint32_t applied_input_ = 0;

    Time now_{};
    Time free_at_{}; ///< When the link will have sent all that waits.
    Time last_reliable_{};
    std::multimap<Time, net::Message> down_;
    std::multimap<Time, net::Message> up_;

    link::Session session_;
    replica::Decoder checker_;
    std::map<Ticks, replica::State> truths_;
    Ticks newest_heard_;
    Ticks own_heard_;
    Ticks telegraphs_heard_;
    std::vector<Ticks> slots_heard_;

    Measurements span_;
    double near_count_ = 0;
};

} // namespace skerry::test
