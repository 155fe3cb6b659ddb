#include "server/host/storage/saved_world.hpp"

#include "server/host/telemetry/log.hpp"

namespace skerry::host {
namespace {

/// Reads the save, or recovers an emptied one from the latest backup. A shell empties the target of `backup -
/// > save.db` before the command has begun.
Result<Save, Failure> read_or_recover(SaveFile& file, const Backups& backups) {
    const FileStamp stamp = FileStamp::of(file.path());
    auto save = file.read();
    if (save || save.error().exit_status != core::exit_status::bad_input) {
        return save;
    }
    auto latest = read_save(backups.latest_file());
    if (!latest || !stamp.exists() || stamp.size > 0) {
        return bad_input(fmt::format("{}. It has not been touched. To go back to a backup, run: "
                                     "skerry-server admin restore {}. To start a "
                                     "new world, move it away or give another --world",
                                     save.error().message, latest ? backups.latest_file().string() : "FILE"));
    }
    file.mark_bad();
    if (const auto written = file.write(*latest); !written) {
        return cannot_run(written.error().message);
    }
    log::warning("the save {} had been emptied, and is written again from {}", file.path().string(),
                 backups.latest_file().string());
    return latest;
}

bool leads_to(const WorldProgress& earlier, const WorldProgress& later) {
    return earlier.seed == later.seed && earlier.cycle <= later.cycle && earlier.spent <= later.spent &&
           earlier.bank + earlier.spent <= later.bank + later.spent;
}

/// Keeps the latest backup under another name if it is ahead of the save, before it is overwritten. If the
/// save was swapped or removed while no server ran, that backup may be all that is left of a world.
Result<Done> keep_latest_if_ahead_of(const WorldProgress* progress, const Backups& backups) {
    const auto latest = read_save(backups.latest_file());
    if (!latest || (progress != nullptr && leads_to(latest->progress(), *progress))) {
        return Done{};
    }
    const auto kept = backups.keep(*latest, "replaced");
    if (!kept) {
        return kept.error();
    }
    log::info("the world that was last played here is kept as {}", kept->string());
    return Done{};
}

} // namespace

Result<SavedWorld, Failure> SavedWorld::open(const std::filesystem::path& folder, std::uint64_t seed_if_new,
                                             Admitted admitted) {
    SaveFile file(folder / "save.db");
    Backups backups(folder);
    const bool is_new = file.is_missing();
    if (is_new) {
        file.mark_bad();
    }
    auto save = is_new ? Save::fresh(seed_if_new) : read_or_recover(file, backups);
    if (!save) {
        return save.error();
    }
    Result<Done> done = keep_latest_if_ahead_of(is_new ? nullptr : &save->progress(), backups);
    SavedWorld world(std::move(file), std::move(backups), std::move(*save));
    done = done ? world.migrate(admitted) : done;
    done = done ? world.write() : done;
    if (!done) {
        return cannot_run(done.error().message);
    }
    return world;
}

Result<Save, Failure> SavedWorld::read(const std::filesystem::path& folder) {
    SaveFile file(folder / "save.db");
    return read_or_recover(file, Backups(folder));
}

Result<std::filesystem::path, Failure> SavedWorld::restore_into(const std::filesystem::path& folder,
                                                                const Save& save) {
    SaveFile file(folder / "save.db");
    Backups backups(folder);
    const auto old = file.is_missing() ? bad_input("") : file.read();
    if (!old && old.error().exit_status != core::exit_status::bad_input) {
        return old.error();
    }
    Result<Done> done = keep_latest_if_ahead_of(old ? &old->progress() : nullptr, backups);
    if (!done) {
        return cannot_run(done.error().message);
    }
    if (!old) {
        file.mark_bad();
    }
    const auto kept = old ? backups.keep(*old, "before-restore") : std::filesystem::path();
    done = kept ? file.write(save) : kept.error();
    if (!done) {
        return cannot_run(done.error().message);
    }
    // The restore stands either way, but a copy of the old world must not outlive it.
    if (!backups.update(save)) {
        backups.drop_latest();
    }
    return old ? *kept : file.kept_as();
}

void SavedWorld::add(std::span<const Save::Change> changes) {
    waiting_.insert(waiting_.end(), changes.begin(), changes.end());
}

Result<bool> SavedWorld::follow_file(Admitted admitted) {
    if (!file_.changed()) {
        return false;
    }
    const std::string name = file_.path().string();
    if (!settled_stamp(file_.path()).exists()) {
        file_.mark_bad();
        log::warning(
            "the save {} was removed while the server ran, and is written again. For a new world, stop "
            "the server first",
            name);
        return false;
    }
    const auto found = file_.read();
    if (found) {
        return adopt(*found, admitted);
    }
    if (found.error().exit_status != core::exit_status::bad_input) {
        return Error{found.error().message};
    }
    if (file_.is_being_written()) {
        return Error{
            fmt::format("the save {} is unfinished, and another program still has it open to write", name)};
    }
    file_.mark_bad();
    log::warning("another program has changed the save: {}. The running world is written again",
                 found.error().message);
    return false;
}

Result<bool> SavedWorld::adopt(const Save& found, Admitted admitted) {
    const bool another_world = found.progress() != stored_.progress();
    const auto current = found.migrated(admitted);
    Result<std::filesystem::path> kept = another_world ? back_up("replaced") : std::filesystem::path();
    if (kept && !found.is_current()) {
        if (const auto original = backups_.keep(found, "before-migration"); !original) {
            kept = original.error();
        }
    }
    if (!current || !kept) {
        file_.forget();
        return current ? kept.error()
                       : Error{"the save " + file_.path().string() + " " + current.error().message};
    }
    stored_ = *current;
    file_is_behind_ = !found.is_current();
    if (another_world) {
        waiting_.clear();
        log::warning(
            "the save {} was replaced while the server ran, so play carries on from the new one. The world "
            "that was running is kept as {}",
            file_.path().string(), kept->string());
    }
    return another_world;
}

Result<Done> SavedWorld::migrate(Admitted admitted) {
    if (stored_.is_current()) {
        return Done{};
    }
    const auto current = stored_.migrated(admitted);
    if (!current) {
        return Error{"the save " + file_.path().string() + " " + current.error().message};
    }
    const auto kept = backups_.keep(stored_, "before-migration");
    if (!kept) {
        return kept.error();
    }
    log::info("the save is migrated to version {}; the old one is kept as {}", Save::version, kept->string());
    stored_ = *current;
    file_is_behind_ = true;
    return Done{};
}

Result<Done> SavedWorld::write(OtherWriters others) {
    if (waiting_.empty() && !file_is_behind_ && !file_.needs_writing()) {
        return Done{};
    }
    auto save = with_pending();
    Result<Done> written = save ? file_.write(*save, others) : save.error();
    if (written) {
        stored_ = std::move(*save);
        waiting_.clear();
        file_is_behind_ = false;
    }
    return written;
}

void SavedWorld::free_some_room() {
    if (!file_.changed() && !file_.needs_writing()) {
        backups_.drop_latest();
    }
}

Result<std::filesystem::path> SavedWorld::restore(const Save& save, Admitted admitted) {
    const auto current = save.migrated(admitted);
    auto kept = current ? back_up("before-restore") : Error{"the backup " + current.error().message};
    if (const auto written = kept ? file_.write(*current) : kept.error(); !written) {
        return written.error();
    }
    stored_ = *current;
    waiting_.clear();
    file_is_behind_ = false;
    return kept;
}

Result<Save> SavedWorld::with_pending() const {
    auto save = stored_.with(waiting_);
    return save ? save : Error{"the save " + file_.path().string() + " " + save.error().message};
}

Result<std::filesystem::path> SavedWorld::back_up(std::string_view occasion) const {
    const auto save = with_pending();
    return save ? backups_.keep(*save, occasion) : save.error();
}

} // namespace skerry::host
