#pragma once

#include "shared/brain/brain.hpp"

#include <filesystem>
#include <optional>
#include <string>

namespace skerry::bot {

struct Options {
    std::string invite;
    std::string name = "bot";
    std::filesystem::path profile; ///< If this is empty, the bot gets a fresh identity.
    std::filesystem::path key_log;
    std::filesystem::path record;  ///< If this is empty, nothing is recorded.
    std::optional<double> seconds; ///< The time to play after joining; absent for no limit.
    int count = 1;
    brain::PlayStyle style{};
    bool decides = false; ///< Whether the bots vote for lands and spend the bank.
    bool json = false;
    bool show_ways = false; ///< Whether each way to the server is printed as it comes into use.
    bool force = false;     ///< Whether an output may replace a file.
};

/// Runs the bots, prints how each one did, and returns the exit status.
int run(const Options& options);

} // namespace skerry::bot
