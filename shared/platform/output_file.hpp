#pragma once

#include "shared/core/errors.hpp"

#include <filesystem>
#include <string_view>
#include <vector>

// No program replaces an existing file with its output unless given --force, and none ever writes over its
// own input. A pipe, a terminal or /dev/null holds nothing to lose, and is always allowed.

namespace skerry::platform {

struct OutputRules {
    bool force = false;
    /// The files that the program reads, which are protected under any name or link. A folder stands for
    /// every file in it. Paths that are empty or name nothing are ignored.
    std::vector<std::filesystem::path> inputs;
};

/// Checks that the rules allow the file to be written. It changes nothing, so call it before any long work.
Result<Done> check_output(const std::filesystem::path& file, const OutputRules& rules);

/// Checks the rules and makes the file, empty, if there is none, so that two programs cannot both get one
/// name. The caller then opens the file by name and truncates it. A new file gets `permissions`, less the
/// umask.
Result<Done> claim_output(const std::filesystem::path& file, const OutputRules& rules,
                          std::filesystem::perms permissions = std::filesystem::perms{0666});

/// Claims the file and writes the whole of it. If that fails, a file that was not there before is removed.
Result<Done> write_output(const std::filesystem::path& file, std::string_view bytes,
                          const OutputRules& rules);

/// Claims the first free name of FILE.EXT, FILE-2.EXT, FILE-3.EXT... Use it when the user chose no name.
Result<std::filesystem::path>
claim_numbered_output(const std::filesystem::path& file,
                      std::filesystem::perms permissions = std::filesystem::perms{0666});

/// Returns whether two paths lead to one file, or would once that file was made.
bool same_file(const std::filesystem::path& one, const std::filesystem::path& other);
/// Returns whether `file` is one that the programs keep in a profile or a state directory, made yet or not.
bool is_reserved_in(const std::filesystem::path& folder, const std::filesystem::path& file);
/// Lists all that can be read below the folder, at any depth. Links to folders are not followed.
std::vector<std::filesystem::path> entries_under(const std::filesystem::path& folder);

} // namespace skerry::platform
