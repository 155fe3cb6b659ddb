#pragma once

#include "shared/core/ids.hpp"
#include "shared/core/ticks.hpp"

#include <string>

// The commands that read captures. Each prints its result to standard output and its problems to standard
// error, and gives the exit status.

namespace skerry::lab {

/// Oldest first.
int list_captures(const std::string& dir, bool json);
int print_info(const std::string& file, bool json);
int dump_capture(const std::string& file);

struct CutOptions {
    double from = 0; ///< In seconds.
    double to = 0;
    bool anonymous = false;
    std::string output;
    bool force = false;
};

int cut_capture(const std::string& file, const CutOptions& options);
int anonymise_capture(const std::string& file, const std::string& output, bool force);

/// Simulates the capture again, and compares the hash of every tick.
int verify_capture(const std::string& file);
/// Simulates it with `overlay` laid over its data too, and finds the first decision that changes.
int compare_with_edits(const std::string& file, const std::string& overlay);
int explain_enemy(const std::string& file, Ticks tick, ActorId enemy);

} // namespace skerry::lab
