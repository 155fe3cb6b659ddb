#pragma once

#include "shared/core/errors.hpp"

#include <filesystem>

namespace skerry::capture_bench {

/// Records an hour of four bots on the bundled lands into `dir`, and prints what it costs to write, to verify
/// and to seek in.
Result<Done> report(const std::filesystem::path& dir, bool force);

} // namespace skerry::capture_bench
