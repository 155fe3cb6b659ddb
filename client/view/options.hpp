#pragma once

#include "shared/platform/directories.hpp"

#include <filesystem>
#include <string>
#include <vector>

namespace skerry::view {

/// The window's options, as read from its command line.
struct Options {
    std::string invite;
    bool host = false;
    std::vector<std::string> server_options;
    std::string name;              ///< If this is empty, the profile's name is used.
    std::filesystem::path profile; ///< If this is empty, the system's usual place is used.
    std::filesystem::path key_log;
    std::filesystem::path record;
    std::filesystem::path replay;
    double at_seconds = 0; ///< The replay begins this far in.
    /// The start screen offers the captures in this folder, or in the server's default one if this is empty.
    std::filesystem::path capture_dir;
    std::filesystem::path screenshot;
    double after_seconds = 0; ///< The screenshot is taken this long after the game appears.
    bool force = false;       ///< Whether an output may replace a file.
    int width = 1280;
    int height = 720;
    std::filesystem::path server_program = platform::program_dir() / platform::server_program_name;
};

/// Opens the window, runs it until it is closed, and returns the exit status.
int run(const Options& options);

} // namespace skerry::view
