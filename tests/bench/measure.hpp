#pragma once

#include "tests/bench/scene.hpp"

#include <optional>

namespace skerry::bench {

struct Options {
    bool quick = false;
    bool json = false;
    bool sweep = false;
    bool pile_ups = false;
    bool no_peer = false;
    bool no_wire = false;
    int threads = 1;
    std::optional<int> clients; ///< Measures only what this many clients get from a byte budget.
    int kilobits = 512;
    int loss_percent = 0;
    std::optional<SceneKind> scene; ///< Absent for all of them.
    std::optional<int> enemies;     ///< Absent for 1,000 and 10,000.
};

/// Times are nanoseconds for each enemy on each tick. Each figure is the median of its rounds.
struct Figures {
    double movement_ns = 0;
    double ai_ns = 0;
    double combat_ns = 0;
    double upkeep_ns = 0; ///< Sorting, and removing the dead. It is a part of `movement_ns`.
    double tick_ns = 0;
    double worst_round_ns = 0; ///< The greatest `tick_ns` of any round.
    double p99_tick_ns = 0;    ///< Of single ticks.
    double hash_ns = 0;
    double replicate_ns = 0;
    double allocations = 0; ///< In a round; the mean.
    double living = 0;
    double with_target = 0; ///< The share of the enemies.

    // These show that a crowd was not fast by standing still or by passing through itself.
    double overlapping = 0; ///< The share of its bodies.
    double speed = 0;       ///< The mean, in u a second.

    // These are 0 with no peer.
    double detour_ns = 0;
    double detour_overlapping = 0;
    double detour_speed = 0;

    // These are elapsed times, and 0 with one thread.
    double alone_ns = 0;
    double shared_ns = 0;
};

/// A round is 32 ticks of Skerry, then the same 32 on more threads, and then 32 of the peer. Throws if the
/// threads change the hash.
Figures measure(SceneKind kind, int enemies, const Options& options);

/// Measures each case, and prints its line as soon as it is done.
void report(const Options& options);

} // namespace skerry::bench
