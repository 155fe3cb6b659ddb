#include "server/host/state_dir.hpp"

#include <fmt/core.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>

namespace skerry::host {
namespace {

Failure unusable(const std::filesystem::path& path, std::error_code error) {
    return cannot_run(fmt::format("cannot use the state directory {}: {}. Give --state-dir a directory that "
                                  "this user can write to, or give user {} this one and all that is in it",
                                  path.string(), error.message(), geteuid()));
}

} // namespace

Result<StateDir, Failure> StateDir::open(const std::filesystem::path& path) {
    std::error_code error;
    if (std::filesystem::create_directories(path, error)) {
        std::filesystem::permissions(path, std::filesystem::perms::owner_all, error);
    }
    if (error) {
        return unusable(path, error);
    }

    StateDir state;
    state.path_ = path;
    // The system lets go of the lock however the process ends, so it is never stale.
    state.lock_.reset(std::fopen((path / "lock").c_str(), "ae"));
    if (!state.lock_ || flock(fileno(state.lock_.get()), LOCK_EX | LOCK_NB) != 0) {
        if (errno != EWOULDBLOCK) {
            return unusable(path, {errno, std::generic_category()});
        }
        return cannot_run(fmt::format("the state directory {} is in use by another server. Stop that one, or "
                                      "give this one a --state-dir of its own",
                                      path.string()));
    }

    // Found out now, and not when the first haul is banked.
    for (const std::filesystem::path& written : {path, state.save_file()}) {
        if (access(written.c_str(), W_OK) != 0 && errno != ENOENT) {
            return unusable(path, {errno, std::generic_category()});
        }
    }
    return state;
}

} // namespace skerry::host
