#pragma once

#include <filesystem>

namespace skerry::view_bench {

/// Plays a horde to the client for that long, and prints what its frames cost. The last frame is saved if a
/// `screenshot` is named. Throws if fewer than 2,000 living enemies are ever in view.
void report(int seconds, const std::filesystem::path& screenshot, bool force);

} // namespace skerry::view_bench
