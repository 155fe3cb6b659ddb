#pragma once

#include "tests/bench/scene.hpp"

#include <optional>

namespace skerry::bench {

struct Options {
    bool quick = false;
    bool json = false;
    std::optional<SceneKind> scene; ///< Absent for all of them.
    std::optional<int> enemies;     ///< Absent for 1,000 and 10,000.
};

/// Measures each case, and prints its line as soon as it is done.
void report(const Options& options);

} // namespace skerry::bench
