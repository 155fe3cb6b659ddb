#pragma once

#include "server/host/storage/access_files.hpp"
#include "server/host/storage/saved_world.hpp"
#include "server/host/storage/state_dir.hpp"
#include "shared/capture/worker.hpp"

#include <future>

namespace skerry::host {

/// A running server's state directory, as the tick sees it. A thread of its own does all the work: it writes
/// what it is given, tries again whatever fails, and notices what other programs do to the files. Nothing
/// here waits for the disk but `finish` and the destructor.
class Storage {
public:
    /// Counts what has been given to be written, so that a caller can ask whether its part has been.
    using Ticket = std::uint64_t;
    template <typename T>
    using Promised = std::shared_future<Result<T>>;

    struct Status {
        Ticket given = 0;
        Ticket saved = 0;      ///< The changes to the world up to this one are on the disk.
        bool all_saved = true; ///< So are all changes to the world and to who may come in.
        std::int64_t bank = 0; ///< As it is on the disk.
        net::Secret secret;    ///< Likewise.
        std::string problem;   ///< Empty while all is well.
        std::uint64_t free_bytes = 0;
    };

    /// What has been put in the place of the running server's own. Until it is taken, changes that are made
    /// to the old are ignored.
    struct Replacements {
        std::optional<WorldProgress> world;
        std::optional<Access> access;
        bool access_was_unsaved = false;
    };

    struct Restored {
        WorldProgress progress;
        std::filesystem::path kept; ///< The world that it replaced.
    };

    /// A scenario has no world to save.
    Storage(StateDir dir, AccessFiles access, std::optional<SavedWorld> world);
    ~Storage();
    Storage(const Storage&) = delete;
    Storage& operator=(const Storage&) = delete;

    Ticket save(std::vector<Save::Change> changes);
    void store(Access access);

    Status status() const;
    Replacements take_replacements();

    /// Tries now to write all that it has been given.
    Promised<Done> flush();
    /// The bytes of a save that has all the changes, whether or not the disk does.
    Promised<std::string> copy_save();
    /// Makes the save in that file the world.
    Promised<Restored> restore(const std::filesystem::path& staged);
    /// For another file of the directory. It is called on the disk's thread, and only while the lock is held.
    void check_regularly(std::function<void()> check);

    /// Writes all that it has been given by any means, and waits for that.
    Result<Done> finish();

private:
    class Keeper;

    template <typename T>
    Promised<T> ask(std::function<Result<T>(Keeper&)> job);

    std::shared_ptr<Keeper> keeper_;
    capture::Worker worker_;
};

} // namespace skerry::host
