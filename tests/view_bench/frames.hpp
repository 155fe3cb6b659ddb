#pragma once

#include <filesystem>

namespace skerry::view_bench {

struct Options {
    int seconds = 20; ///< How much play each case measures.
    std::filesystem::path screenshot;
    bool force = false;
};

/// Plays the melee to the client, and prints what its frames cost. The last frame is saved if a screenshot is
/// named. Throws if fewer than 2,000 living enemies are ever in view.
void report_melee(const Options& options);

/// Does the same for the `horde` scene: live, with the full map open, and then as a replay of the server's
/// capture, at the same zoom and at the replay's widest. Each case after the first adds a word to the name of
/// its screenshot. Throws if the client does not come to know of every enemy.
void report_horde(int enemies, const Options& options);

} // namespace skerry::view_bench
