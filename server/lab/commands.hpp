#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "shared/core/ids.hpp"
#include "shared/core/ticks.hpp"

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
    bool timeline = false;
    std::optional<std::uint64_t> seed;
    std::optional<std::uint32_t> seeds; ///< How many seeds to try in turn.
    std::string record;                 ///< The capture to write, if any.
    bool force = false;
};

int simulate(const SimOptions& options);

int print_schema(const std::string& kind);
int print_reference();

/// Lists the captures in a folder, oldest first.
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
/// Also simulates the capture with `overlay` laid over its data, and finds the first decision that changes.
int compare_with_edits(const std::string& file, const std::string& overlay);
int explain_enemy(const std::string& file, Ticks tick, ActorId enemy);

struct ImportOptions {
    std::string packets;
    std::string key_log;
    std::string output;
    bool force = false;
    std::string client; ///< A name or a number; empty if there is only one.
};

/// Makes a client capture of a packet capture, and gives the exit status.
int import_packets(const ImportOptions& options);

} // namespace skerry::lab
