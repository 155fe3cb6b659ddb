#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace skerry::lab {

struct DiffOptions {
    std::string first;
    std::string second; ///< Empty: the first again.
    std::string overlay;
    std::optional<std::uint64_t> seed;
    std::string versus; ///< The second run's overlay, if it has its own.
    std::optional<std::uint64_t> versus_seed;
    std::vector<std::string> ignored;
};

/// Finds the first tick at which two runs part. Like diff(1), it gives 0 if they never do, and otherwise 1.
int diff_runs(const DiffOptions& options);

} // namespace skerry::lab
