#pragma once

#include "shared/core/result.hpp"

#include <filesystem>
#include <string_view>
#include <vector>

// No program replaces an existing file with its output unless given --force, and none ever writes over its
// own input. A pipe, a terminal or /dev/null holds nothing to lose, and is always allowed.

namespace skerry::core {

struct OutputRules {
    bool force = false;
    /// What the program reads, under any name or link. A folder stands for every file in it. Paths that are
    /// empty or name nothing are passed over.
    std::vector<std::filesystem::path> inputs;
};

/// Whether the rules allow the file to be written. It touches nothing, so ask before any long work.
Result<Done> check_output(const std::filesystem::path& file, const OutputRules& rules);

/// Checks, and makes the file, empty, if there is none: of two programs that want one name, only one gets it.
/// The caller then opens it by name and truncates it. A new file gets `permissions`, less the umask.
Result<Done> claim_output(const std::filesystem::path& file, const OutputRules& rules,
                          std::filesystem::perms permissions = std::filesystem::perms{0666});

/// Claims the file and writes the whole of it. If that fails, a file that was not there before is removed.
Result<Done> write_output(const std::filesystem::path& file, std::string_view bytes,
                          const OutputRules& rules);

/// For a name that the program chose: claims the first that is free of FILE.EXT, FILE-2.EXT, FILE-3.EXT...
Result<std::filesystem::path>
claim_numbered_output(const std::filesystem::path& file,
                      std::filesystem::perms permissions = std::filesystem::perms{0666});

/// Whether two paths lead to one file, or would once it was made.
bool same_file(const std::filesystem::path& one, const std::filesystem::path& other);

} // namespace skerry::core
