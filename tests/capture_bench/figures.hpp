#pragma once

#include "shared/core/errors.hpp"

#include <filesystem>

namespace skerry::capture_bench {

/// Records an hour of four bots on the bundled lands into `dir`, and prints what it costs to write, to verify
/// and to seek in.
Result<Done> report(const std::filesystem::path& dir, bool force);
/// Records hordes of 10,000 and of 65,536 into `dir`, and prints their sizes and what they cost to write, to
/// play and to seek in.
Result<Done> report_hordes(const std::filesystem::path& dir, bool force);

} // namespace skerry::capture_bench
