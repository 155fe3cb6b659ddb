#pragma once

#include "shared/core/result.hpp"

#include <filesystem>
#include <string>
#include <string_view>

// Files that only their owner may read. The standard library cannot make one, so this is the part of the
// folder that differs between operating systems.

namespace skerry::net {

/// Adds to the end of the file, making it if need be.
Result<Done> append_privately(const std::filesystem::path& file, std::string_view text);

/// Makes the file or replaces it. Whatever happens, it is whole: as it was, or on the disk with this text.
Result<Done> replace_privately(const std::filesystem::path& file, std::string_view text);

/// A key file is one line: a label that names its format and version, a space, and the key.
/// Gives the key, first making the file with `fresh_key` if there is none. Neither a crash nor a second
/// process can leave half of one, and a file that is there is never changed.
Result<std::string> read_or_make_key_file(const std::filesystem::path& file, std::string_view label,
                                          std::string_view fresh_key);

} // namespace skerry::net
