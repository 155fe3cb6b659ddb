#pragma once

#include <filesystem>
#include <iosfwd>
#include <optional>
#include <string>

namespace skerry::host {

/// It stops just past the limit, for the caller's parser to refuse.
std::string read_up_to(std::istream& stream, std::size_t limit);
/// Likewise. Absent if the file cannot be read.
std::optional<std::string> read_small_file(const std::filesystem::path& file, std::size_t limit);
/// With the limit of a data file.
std::optional<std::string> read_small_file(const std::filesystem::path& file);

} // namespace skerry::host
