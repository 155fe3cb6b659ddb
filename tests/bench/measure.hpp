#pragma once

#include "tests/bench/scene.hpp"

#include <optional>

namespace skerry::bench {

/// What shows that a crowd was not fast by standing still or by passing through itself.
struct Conduct {
    double overlapping = 0; ///< The share of its bodies.
    double speed = 0;       ///< The mean, in u a second.
};

/// Times are nanoseconds for each enemy on each tick. Each figure is the median of its rounds.
struct Figures {
    double movement_ns = 0;
    double ai_ns = 0;
    double combat_ns = 0;
    double tick_ns = 0;
    double hash_ns = 0;
    double allocations = 0; ///< In a round; the mean.
    double with_target = 0; ///< The share of the enemies.
    Conduct conduct;
    double detour_ns = 0;
    Conduct detour;
};

/// A round is 32 ticks of one engine and then 32 of the other.
Figures measure(SceneKind kind, int enemies, bool quick);

struct Options {
    bool quick = false;
    bool json = false;
    std::optional<SceneKind> scene; ///< Absent for all of them.
    std::optional<int> enemies;     ///< Absent for 1,000 and 10,000.
};

/// Measures each case, and prints its line as soon as it is done.
void report(const Options& options);

} // namespace skerry::bench
