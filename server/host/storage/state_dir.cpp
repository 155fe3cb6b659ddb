#include "server/host/storage/state_dir.hpp"

#include "server/host/log.hpp"
#include "server/host/storage/file_stamp.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>

#include <cerrno>

namespace skerry::host {
namespace {

Failure unusable(const std::filesystem::path& path, std::error_code error) {
    return cannot_run(fmt::format("cannot use the state directory {}: {}. Give --state-dir a directory that "
                                  "this user can write to, or give user {} this one and all that is in it",
                                  path.string(), error.message(), geteuid()));
}

bool is_open_at(const Descriptor& held, const std::filesystem::path& path) {
    return held && FileStamp::of(held.get()).same_file_as(FileStamp::of(path));
}

/// Locks whatever is at the path, unless `held` has it already. Gives 0, or the error number.
int hold_lock(Descriptor& held, const std::filesystem::path& path, int flags) {
    if (is_open_at(held, path)) {
        return 0;
    }
    Descriptor opened(::open(path.c_str(), flags | O_CLOEXEC, S_IRUSR | S_IWUSR));
    if (!opened || flock(opened.get(), LOCK_EX | LOCK_NB) != 0) {
        return errno;
    }
    held = std::move(opened);
    return 0;
}

/// What is not a server's own may be meant to stay root's, and a second link may lead anywhere.
void give_entry(const std::filesystem::path& path, const struct stat& owner) {
    struct stat status{};
    const Descriptor entry(::open(path.c_str(), O_PATH | O_NOFOLLOW | O_CLOEXEC));
    if (fstat(entry.get(), &status) == 0 && status.st_uid == 0 &&
        (S_ISDIR(status.st_mode) || (S_ISREG(status.st_mode) && status.st_nlink == 1)) &&
        fchownat(entry.get(), "", owner.st_uid, owner.st_gid, AT_EMPTY_PATH) != 0) {
        log::warning("cannot give {} to user {}", path.string(), owner.st_uid);
    }
}

} // namespace

Result<StateDir, Failure> StateDir::open(const std::filesystem::path& path) {
    StateDir state(path);
    if (const auto locked = state.lock(); !locked) {
        return locked.error();
    }
    // Found out now, and not when the first haul is banked.
    for (const std::filesystem::path& written : {path, state.save_file()}) {
        if (access(written.c_str(), W_OK) != 0 && errno != ENOENT) {
            return unusable(path, {errno, std::generic_category()});
        }
    }
    return state;
}

Result<Done, Failure> StateDir::keep_locked() {
    if (is_open_at(file_lock_, path_ / "lock")) {
        return Done{};
    }
    // Whoever is removing or moving the directory gets time to finish.
    FileStamp::once_settled(path_);
    const bool same_directory = is_open_at(directory_lock_, path_);
    auto locked = lock();
    if (locked) {
        log::warning("{} was removed or replaced while the server ran, and is locked again",
                     (same_directory ? path_ / "lock" : path_).string());
    }
    return locked;
}

Result<Done, Failure> StateDir::lock() {
    std::error_code error;
    if (std::filesystem::create_directories(path_, error)) {
        std::filesystem::permissions(path_, std::filesystem::perms::owner_all, error);
    }
    if (error) {
        return unusable(path_, error);
    }
    int error_number = hold_lock(directory_lock_, path_, O_RDONLY | O_DIRECTORY);
    if (error_number != EWOULDBLOCK) {
        error_number = hold_lock(file_lock_, path_ / "lock", O_WRONLY | O_CREAT | O_NOFOLLOW);
    }
    if (error_number == EWOULDBLOCK) {
        return cannot_run(fmt::format("the state directory {} is in use by another server. Stop that one, or "
                                      "give this one a --state-dir of its own",
                                      path_.string()));
    }
    if (error_number != 0) {
        return unusable(path_, {error_number, std::generic_category()});
    }
    return Done{};
}

void give_to_owner_of(const std::filesystem::path& state_dir) {
    struct stat owner{};
    if (geteuid() != 0 || stat(state_dir.c_str(), &owner) != 0 || owner.st_uid == 0) {
        return;
    }
    std::error_code error;
    // The iterator follows no link to a folder.
    for (std::filesystem::recursive_directory_iterator entry(state_dir, error); !error && entry != end(entry);
         entry.increment(error)) {
        const std::string top = entry->path().lexically_relative(state_dir).begin()->string();
        if (top == "lock" || top == "backups" || top.starts_with("save.db")) {
            give_entry(entry->path(), owner);
        }
    }
}

} // namespace skerry::host
