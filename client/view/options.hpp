#pragma once

#include "shared/core/platform.hpp"

#include <filesystem>
#include <string>
#include <vector>

namespace skerry::view {

/// The command line.
struct Options {
    std::string invite;
    bool host = false;
    std::vector<std::string> server_options;
    std::string name;              ///< Empty: the one in the profile.
    std::filesystem::path profile; ///< Empty: the system's place for it.
    std::filesystem::path key_log;
    std::filesystem::path record;
    std::filesystem::path replay;
    double at_seconds = 0; ///< Where the replay begins.
    std::filesystem::path
        capture_dir; ///< Whose captures the start screen offers. Empty: the server's default.
    std::filesystem::path screenshot;
    double after_seconds = 0; ///< From the first picture of the game to the screenshot.
    bool force = false;       ///< Whether an output may replace a file.
    int width = 1280;
    int height = 720;
    std::filesystem::path server_program = core::program_dir() / "skerry-server";
};

/// Opens the window, runs it until it is closed, and gives the exit status.
int run(const Options& options);

} // namespace skerry::view
