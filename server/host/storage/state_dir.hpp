#pragma once

#include "server/host/descriptor.hpp"
#include "server/host/failure.hpp"
#include "shared/core/result.hpp"

#include <filesystem>

namespace skerry::host {

/// Where a server keeps what outlasts a run. One program at a time may have it open.
class StateDir {
public:
    /// Makes the directory if it is not there.
    static Result<StateDir, Failure> open(const std::filesystem::path& path);

    /// Call it before writing. If the directory or its lock has been removed or replaced, this takes them
    /// again, unless another server was first.
    Result<Done, Failure> keep_locked();

    const std::filesystem::path& path() const { return path_; }
    std::filesystem::path save_file() const { return path_ / "save.db"; }

private:
    explicit StateDir(std::filesystem::path path) : path_(std::move(path)) {}

    Result<Done, Failure> lock();

    std::filesystem::path path_;
    // The system lets go of both locks however the process ends, so neither is ever stale.
    Descriptor directory_lock_; ///< It holds even if the lock file is removed.
    Descriptor file_lock_;      ///< It holds even where a directory cannot be locked, as on NFS.
};

/// For a command that root has run in another user's state directory: gives that user what root has made
/// there, or their server could not open it.
void give_to_owner_of(const std::filesystem::path& state_dir);

} // namespace skerry::host
