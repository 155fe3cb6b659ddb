#pragma once

#include <filesystem>

namespace skerry::capture_bench {

/// Records an hour of four bots on the bundled lands into `dir`, and prints what it costs to write, to verify
/// and to seek in.
void report(const std::filesystem::path& dir);

} // namespace skerry::capture_bench
