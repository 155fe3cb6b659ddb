#pragma once

#include "shared/core/program.hpp"
#include "shared/platform/files.hpp"

namespace skerry::host {

using platform::FileStamp;

/// The locked directory in which a server keeps what outlasts a run. Only one program may have it open.
class StateDir {
public:
    /// Locks the directory, first making it if it is not there.
    static Result<StateDir, Failure> open(const std::filesystem::path& path);

    /// Call this before writing. If the directory or its lock file has been removed or replaced, it makes and
    /// locks them again, unless another server was first.
    Result<Done, Failure> keep_locked();

    const std::filesystem::path& path() const { return path_; }

private:
    explicit StateDir(std::filesystem::path path) : path_(std::move(path)) {}

    Result<Done, Failure> lock();

    std::filesystem::path path_;
    // The system releases both locks however the process ends, so neither is ever stale.
    platform::Descriptor directory_lock_; ///< This lock holds even if the lock file is removed.
    platform::Descriptor file_lock_;      ///< This one holds where a directory cannot be locked, as on NFS.
};

/// After root has run a command in another user's state directory, this gives that user the files that root
/// made there. Otherwise that user's server could not open them.
void give_to_owner_of(const std::filesystem::path& state_dir);

/// Returns whether nothing has this name. A link that leads nowhere, as to an unmounted disk, is not absent.
bool is_absent(const std::filesystem::path& file);
/// Reads a file to its end or to just past the limit. The result is empty if the file cannot be opened.
std::string read_start_of(const std::filesystem::path& file, std::size_t limit);
/// Waits a moment until the file has stopped changing, so that a copy is not judged while it is half made.
FileStamp settled_stamp(const std::filesystem::path& file);
/// Returns `PREFIX-DATE-TIME` and the suffix, in UTC, with a number added if that name is taken.
std::filesystem::path unused_dated_name(const std::filesystem::path& prefix, std::string_view suffix);
/// Renames a bad file to `FILE.set-aside-DATE-TIME`, where any program that is writing to it carries on.
/// Returns the new name, or an empty path if nothing was moved.
std::filesystem::path set_aside(const std::filesystem::path& file);

} // namespace skerry::host
