#pragma once

#include "server/host/storage/access_files.hpp"
#include "server/host/storage/saved_world.hpp"
#include "server/host/storage/state_dir.hpp"
#include "shared/core/worker.hpp"

#include <future>

namespace skerry::host {

/// The tick's interface to the state directory. A thread of its own does all the work: it writes what it is
/// given, retries whatever fails, and notices what other programs do to the files. Only `finish` and the
/// destructor wait for the disk.
class Storage {
public:
    /// Each batch of changes gets the next ticket, with which the caller can ask whether it has been written.
    using Ticket = std::uint64_t;
    template <typename T>
    using Future = std::shared_future<Result<T>>;

    struct Status {
        Ticket given = 0;
        Ticket saved = 0;      ///< The changes to the world up to this one are on the disk.
        bool all_saved = true; ///< Whether every change to the world and to the access list is.
        std::int64_t bank = 0; ///< The bank and the secret are the ones on the disk.
        net::Secret secret;
        std::string problem; ///< It is empty while all is well.
        std::uint64_t free_bytes = 0;
    };

    /// What another program, or a restore, has put in place of the running server's files. Until the tick
    /// takes these, its changes to the old ones are ignored.
    struct Replacements {
        std::optional<WorldProgress> world;
        std::optional<Access> access;
        bool access_was_unsaved = false;
    };

    struct Restored {
        WorldProgress progress;
        std::filesystem::path kept; ///< Where the replaced world is kept.
    };

    /// `world` is absent for a scenario, which is not saved.
    Storage(StateDir dir, AccessFiles access, std::optional<SavedWorld> world);
    ~Storage();
    Storage(const Storage&) = delete;
    Storage& operator=(const Storage&) = delete;

    Ticket save(std::vector<Save::Change> changes);
    void store(Access access);

    Status status() const;
    Replacements take_replacements();

    /// Tries now to write all that is pending.
    Future<Done> flush();
    /// Returns the bytes of a save that has all the changes, whether or not the disk does.
    Future<std::string> copy_save();
    /// Makes the save in that file the world.
    Future<Restored> restore(const std::filesystem::path& staged);
    /// Adds a check of some other file. It is run on the disk's thread, and only while the lock is held.
    void check_regularly(std::function<void()> check);

    /// Writes all that is pending, even past a lock or on a full disk if it can, and waits for that.
    Result<Done> finish();

private:
    class DiskThread;

    template <typename T>
    Future<T> ask(std::function<Result<T>(DiskThread&)> job);

    std::shared_ptr<DiskThread> disk_;
    core::Worker worker_;
};

} // namespace skerry::host
