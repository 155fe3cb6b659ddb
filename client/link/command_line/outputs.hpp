#pragma once

#include "shared/net/secure/key_log.hpp"
#include "shared/platform/output_file.hpp"

// These functions guard the files that the window and the bot write because the command line names them.

namespace skerry::link {

struct Outputs {
    std::vector<std::filesystem::path> files; ///< Empty paths are ignored, here and below.
    std::filesystem::path key_log;            ///< An existing key log is appended to.
    /// A folder among these inputs stands for every file in it, except captures and pictures.
    platform::OutputRules rules;
};

/// Checks that every output may be written, and that no two are the same file. Call it before writing any of
/// them, so that a refusal changes nothing.
Result<Done> check_outputs(const Outputs& outputs);

/// Opens the key log as `net::KeyLog::open` does, but with `force` a file of another kind is replaced.
Result<net::KeyLog> open_key_log(const std::filesystem::path& file, bool force);

} // namespace skerry::link
