#pragma once

#include "client/bot/mind.hpp"

#include <filesystem>
#include <optional>
#include <string>

namespace skerry::bot {

struct Options {
    std::string invite;
    std::string name = "bot";
    std::filesystem::path profile; ///< Empty for a fresh identity.
    std::filesystem::path key_log;
    std::filesystem::path record;  ///< Empty for no capture.
    std::optional<double> seconds; ///< From joining. Absent to play until interrupted.
    int count = 1;
    Temper temper{};
    bool json = false;
    bool force = false; ///< Whether an output may replace a file.
};

/// Plays, prints how each bot fared, and gives the exit status.
int run(const Options& options);

} // namespace skerry::bot
