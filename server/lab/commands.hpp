#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

// Each command prints its result to standard output and its problems to standard error, and gives the exit
// status.

namespace skerry::lab {

/// Validates the bundled data with `overlay` laid over it, and the overlay's scenarios.
int check_data(const std::string& overlay);

/// Prints the one of `names` that the token finds.
int print_clip(const std::string& token, const std::vector<std::string>& names);

struct SimOptions {
    std::string scenario;
    std::string overlay;
    bool trace = false;
    std::optional<std::uint64_t> seed;
    std::string record; ///< The capture to write, if any.
    bool force = false;
};

int simulate(const SimOptions& options);

int print_schema(const std::string& kind);
int print_reference();

} // namespace skerry::lab
