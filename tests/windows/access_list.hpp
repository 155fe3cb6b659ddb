#pragma once

#include <filesystem>

namespace skerry::test {

/// Returns whether the file's access list lets in anyone but its owner and the system.
bool is_open_to_others(const std::filesystem::path& file);

} // namespace skerry::test
