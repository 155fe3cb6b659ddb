#pragma once

#include "server/content/load.hpp"
#include "shared/core/result.hpp"

#include <filesystem>
#include <string>
#include <vector>

namespace skerry::content {

/// A file's bytes. Of one past the size limit, only enough to show that it is.
Result<std::string> read_bytes(const std::filesystem::path& file);

/// The names in a folder, in order, without hidden files and editors' backups.
Result<std::vector<std::string>> entries_of(const std::filesystem::path& dir);

/// The data files of one directory, without the bundled ones.
DataFiles read_directory(const std::filesystem::path& dir);

} // namespace skerry::content
