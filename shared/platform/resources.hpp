#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>

// These functions are about the processors and the memory that the running process may use.

namespace skerry::platform {

/// Returns how many processors the process can keep busy. That is fewer than the machine has if the process
/// is pinned to some, or has a quota of time such as `docker run --cpus` sets.
std::size_t usable_processors();

/// Returns the tightest quota of the process's control group and those above it, in processors, rounded up.
/// `root` stands for the root of the file system. Only Linux has control groups.
std::optional<std::size_t> processor_quota(const std::filesystem::path& root = "/");

/// Hands freed memory back to the system. It takes milliseconds, so it is for after a large load.
void release_free_memory();

} // namespace skerry::platform
