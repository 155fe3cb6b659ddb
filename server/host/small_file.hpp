#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace skerry::host {

/// Absent if it cannot be read. It stops just past the size limit of a data file, for the parser to refuse.
std::optional<std::string> read_small_file(const std::filesystem::path& file);

} // namespace skerry::host
