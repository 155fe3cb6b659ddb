#include "server/host/storage/storage.hpp"

#include "server/host/telemetry/log.hpp"

#include <mutex>

namespace skerry::host {
namespace {

/// A disk that has not finished a sync in this long is as bad as one that has failed.
constexpr std::chrono::seconds disk_stall_limit{15};
/// Service managers and the Compose file wait longer than this before they kill.
constexpr std::chrono::seconds last_write_limit{30};
/// A disk is full once it lacks room for a new save, a copy of it and this much besides.
constexpr std::uint64_t spare_bytes = std::uint64_t{64} << 10U;

constexpr std::string_view no_save = "a server that hosts a scenario has no save";

/// The tick's thread and the disk's thread share this, under a mutex.
struct Mailbox {
    std::vector<Save::Change> changes;
    std::optional<Access> access;
    bool access_unsaved = false;
    bool failing = false;
    Storage::Status status;
    Storage::Replacements replacements;
    std::optional<core::Time> sync_began;
};

} // namespace

/// Only the disk's thread may use this class, except for `with_mailbox`.
class Storage::DiskThread {
public:
    DiskThread(StateDir dir, AccessFiles access, std::optional<SavedWorld> world)
        : files_(Files{std::move(dir), std::move(access), std::move(world)}) {
        mailbox_.status = {.bank = files_->world ? files_->world->stored().progress().bank : 0,
                           .secret = files_->access.stored_secret(),
                           .free_bytes = free_bytes().value_or(0)};
    }

    template <typename Use>
    auto with_mailbox(const Use& use) {
        const std::scoped_lock lock(mutex_);
        return use(mailbox_);
    }

    /// Brings the files up to date, and fails if it cannot. A failure of the backups is only reported.
    Result<Done> sync(OtherWriters others = OtherWriters::respect) {
        if (!files_) {
            return Done{};
        }
        with_mailbox([](Mailbox& box) { box.sync_began = Clock::now(); });
        collect();
        Result<Done> outcome = Done{};
        if (const auto locked = files_->dir.keep_locked(); !locked) {
            outcome = Error{locked.error().message};
        } else {
            for (const std::function<void()>& check : checks) {
                check();
            }
            // Each of the two is written even if the other fails.
            const Result<Done> saved = sync_world(others);
            const Result<Done> stored = sync_access();
            outcome = saved ? stored : saved;
        }
        report(outcome ? sync_backups() : outcome);
        with_mailbox([&](Mailbox& box) {
            box.sync_began.reset();
            box.failing = !outcome;
        });
        return outcome;
    }

    Result<Done> final_sync() {
        Result<Done> outcome = sync(OtherWriters::overrule);
        if (!outcome && files_->world && files_->dir.keep_locked()) {
            files_->world->free_some_room();
            outcome = sync(OtherWriters::overrule);
        }
        if (!outcome && files_->world) {
            if (const auto kept = files_->world->back_up("unsaved")) {
                return Error{fmt::format("{}. The world is kept as {}, for `admin restore`",
                                         outcome.error().message, kept->string())};
            }
        }
        return outcome;
    }

    Result<std::string> copy_save() {
        if (!files_->world) {
            return Error{std::string(no_save)};
        }
        // Whether or not it can be written, a save that has just been put in place is the one to copy.
        static_cast<void>(sync());
        const auto save = files_->world->with_pending();
        return save ? Result<std::string>(save->bytes()) : save.error();
    }

    Result<Restored> restore(const std::filesystem::path& staged) {
        const auto save = read_save(staged);
        if (!files_->world || !save) {
            return Error{files_->world ? save.error().message : std::string(no_save) + ". Stop it first"};
        }
        static_cast<void>(sync());
        if (const auto locked = files_->dir.keep_locked(); !locked) {
            return Error{locked.error().message};
        }
        const auto kept = files_->world->restore(*save, files_->access.wanted().list.entries);
        if (!kept) {
            return kept.error();
        }
        log::info("the host restores a backup; the world that was running is kept as {}", kept->string());
        announce_world();
        return Restored{save->progress(), *kept};
    }

    /// Releases the directory's lock.
    void close() { files_.reset(); }

    std::vector<std::function<void()>> checks;

private:
    struct Files {
        StateDir dir;
        AccessFiles access;
        std::optional<SavedWorld> world;
    };

    void collect() {
        with_mailbox([&](Mailbox& box) {
            if (files_->world) {
                files_->world->add(std::exchange(box.changes, {}));
            }
            collected_ = box.status.given;
            if (box.access) {
                files_->access.want(*std::exchange(box.access, std::nullopt));
            }
        });
    }

    Result<Done> sync_world(OtherWriters others) {
        if (!files_->world) {
            return Done{};
        }
        SavedWorld& world = *files_->world;
        const Result<bool> replaced = world.follow_file(files_->access.wanted().list.entries);
        if (!replaced) {
            return replaced.error();
        }
        if (*replaced) {
            announce_world();
        }
        Result<Done> written = world.write(others);
        if (written) {
            with_mailbox([&](Mailbox& box) {
                box.status.saved = std::max(box.status.saved, collected_);
                box.status.bank = world.stored().progress().bank;
            });
        }
        return written;
    }

    void announce_world() {
        const WorldProgress& progress = files_->world->stored().progress();
        with_mailbox([&](Mailbox& box) {
            box.replacements.world = progress;
            box.changes.clear();
            box.status.saved = box.status.given;
            box.status.bank = progress.bank;
        });
    }

    Result<Done> sync_access() {
        AccessFiles& access = files_->access;
        if (access.follow_files()) {
            with_mailbox([&](Mailbox& box) {
                box.replacements.access = access.wanted();
                box.replacements.access_was_unsaved |= box.access_unsaved;
                box.access.reset();
            });
        }
        Result<Done> written = access.write();
        if (written) {
            with_mailbox([&](Mailbox& box) {
                box.access_unsaved = box.access.has_value();
                box.status.secret = access.stored_secret();
            });
        }
        return written;
    }

    Result<Done> sync_backups() {
        if (!files_->world) {
            return Done{};
        }
        // A nearly full disk is reported before anything has failed, so that the host can make room in time.
        if (const std::uint64_t wanted = 2 * files_->world->stored().bytes().size() + spare_bytes;
            free_bytes().value_or(wanted) < wanted) {
            static_cast<void>(files_->world->update_backups());
            return Error{fmt::format("the disk that holds {} is full", files_->dir.path().string())};
        }
        return files_->world->update_backups();
    }

    /// Returns nothing where the file system does not say.
    std::optional<std::uint64_t> free_bytes() const {
        std::error_code error;
        const std::filesystem::space_info disk = std::filesystem::space(files_->dir.path(), error);
        return error || disk.capacity == 0 ? std::nullopt : std::optional<std::uint64_t>(disk.available);
    }

    void report(const Result<Done>& outcome) {
        const std::string problem = outcome ? "" : outcome.error().message;
        const std::uint64_t available = free_bytes().value_or(0);
        const std::string before = with_mailbox([&](Mailbox& box) {
            box.status.free_bytes = available;
            return std::exchange(box.status.problem, problem);
        });
        if (problem != before && outcome) {
            log::info("the state directory is in order again, and everything is saved");
        } else if (problem != before) {
            log::warning("{}; trying again each second", problem);
        }
    }

    std::optional<Files> files_;
    Ticket collected_ = 0;
    std::mutex mutex_;
    Mailbox mailbox_; ///< Guarded by the mutex.
};

Storage::Storage(StateDir dir, AccessFiles access, std::optional<SavedWorld> world)
    : disk_(std::make_shared<DiskThread>(std::move(dir), std::move(access), std::move(world))),
      worker_([thread = disk_] { static_cast<void>(thread->sync()); }) {
    flush();
}

Storage::~Storage() {
    worker_.post([thread = disk_] { thread->close(); });
    // A disk that has hung was already waited for by `finish`.
    worker_.wait(status().problem.empty() ? last_write_limit : std::chrono::seconds(1));
}

template <typename T>
Storage::Future<T> Storage::ask(std::function<Result<T>(DiskThread&)> job) {
    const auto promise = std::make_shared<std::promise<Result<T>>>();
    Future<T> answer = promise->get_future().share();
    worker_.post(
        [thread = disk_, promise, its_job = std::move(job)] { promise->set_value(its_job(*thread)); });
    return answer;
}

Storage::Ticket Storage::save(std::vector<Save::Change> changes) {
    const Ticket ticket = disk_->with_mailbox([&](Mailbox& box) {
        if (box.replacements.world) {
            return box.status.given + 1; // The game that asked is about to go, and never sees this saved.
        }
        std::ranges::move(changes, std::back_inserter(box.changes));
        return ++box.status.given;
    });
    flush();
    return ticket;
}

void Storage::store(Access access) {
    disk_->with_mailbox([&](Mailbox& box) {
        if (box.replacements.access) {
            box.replacements.access_was_unsaved = true;
        } else {
            box.access = std::move(access);
            box.access_unsaved = true;
        }
    });
    flush();
}

Storage::Status Storage::status() const {
    return disk_->with_mailbox([](const Mailbox& box) {
        Status status = box.status;
        status.all_saved = status.saved == status.given && !box.access_unsaved && !box.failing;
        if (box.sync_began && Clock::now() - *box.sync_began > disk_stall_limit) {
            status.problem = fmt::format("the disk has not answered for over {} s", disk_stall_limit.count());
        }
        return status;
    });
}

Storage::Replacements Storage::take_replacements() {
    return disk_->with_mailbox([](Mailbox& box) { return std::exchange(box.replacements, {}); });
}

Storage::Future<Done> Storage::flush() {
    return ask<Done>([](DiskThread& thread) { return thread.sync(); });
}

Storage::Future<std::string> Storage::copy_save() {
    return ask<std::string>(&DiskThread::copy_save);
}

Storage::Future<Storage::Restored> Storage::restore(const std::filesystem::path& staged) {
    return ask<Restored>([staged](DiskThread& thread) { return thread.restore(staged); });
}

void Storage::check_regularly(std::function<void()> check) {
    worker_.post([thread = disk_, its_check = std::move(check)] { thread->checks.push_back(its_check); });
}

Result<Done> Storage::finish() {
    const Future<Done> outcome = ask<Done>(&DiskThread::final_sync);
    if (outcome.wait_for(last_write_limit) == std::future_status::ready) {
        return outcome.get();
    }
    if (status().all_saved) {
        return Done{};
    }
    return Error{fmt::format("the disk did not answer within {} s", last_write_limit.count())};
}

} // namespace skerry::host
