#include "server/host/storage/save_file.hpp"

#include "server/document/files.hpp"
#include "server/host/storage/database.hpp"
#include "server/host/telemetry/log.hpp"
#include "shared/core/ids.hpp"
#include "shared/platform/private_file.hpp"
#include "shared/platform/process.hpp"

#include <cerrno>
#include <fstream>

namespace skerry::host {
namespace {

constexpr std::size_t database_header_size = 100;
/// This is long enough for another program's commit, and short enough for a command to report a failure.
constexpr std::string_view wait_for_writers = "PRAGMA busy_timeout = 2000";
constexpr auto journal_suffixes = core::names("-journal", "-wal", "-shm");

/// An empty journal counts as missing, because SQLite makes one just by reading.
FileStamp journal_stamp(const std::filesystem::path& file, std::string_view suffix) {
    const FileStamp stamp = FileStamp::of(file.string() + std::string(suffix));
    return stamp.size > 0 ? stamp : FileStamp{};
}

Failure save_failure(const std::filesystem::path& file, const Database::Fault& fault) {
    switch (fault.kind) {
    case Database::Fault::Kind::busy:
        return cannot_run(fmt::format("the save {} is locked by another program that is writing to it. Close "
                                      "that program",
                                      file.string()));
    case Database::Fault::Kind::system:
        return cannot_run(fmt::format("cannot read the save {}: {}", file.string(), fault.message));
    case Database::Fault::Kind::content: break;
    }
    return bad_input(fmt::format("the save {} is damaged ({})", file.string(), fault.message));
}

Result<Save, Failure> parsed_save(const std::filesystem::path& file, std::string_view bytes) {
    auto save = Save::parse(bytes);
    if (!save) {
        return bad_input(fmt::format("the save {} {}", file.string(), save.error().message));
    }
    return std::move(*save);
}

/// Reads the save through SQLite, which waits for a writer and applies or undoes any journal or log.
Result<Save, Failure> read_through_sqlite(const std::filesystem::path& file, Database::Access access) {
    if (std::cmp_greater(FileStamp::of(file).size, Save::max_bytes)) {
        return bad_input(fmt::format("the save {} is larger than the limit of {} MiB", file.string(),
                                     Save::max_bytes >> 20U));
    }
    Database database(file, access);
    database.run(wait_for_writers);
    database.run("BEGIN");
    database.run("SELECT count(*) FROM sqlite_schema");
    const std::string bytes = database.serialize();
    if (const auto fault = database.take_fault()) {
        return save_failure(file, *fault);
    }
    return parsed_save(file, bytes);
}

/// A write-ahead log does not name its file. But if the file is newer than the log, and the log would still
/// change it, the file has most likely been copied over the one that the log was for.
bool log_may_be_of_another(const std::filesystem::path& file, const Save& with_log) {
    const FileStamp log = journal_stamp(file, "-wal");
    if (!log.exists() || FileStamp::touched_ns(file) <= log.modified_ns) {
        return false;
    }
    const auto alone = Save::parse(read_start_of(file, Save::max_bytes));
    return alone && alone->progress() != with_log.progress();
}

/// Locks the save against other servers. Where the file system cannot, the state directory's lock must do.
Result<platform::Descriptor> claim_file(const std::filesystem::path& file) {
    auto claim = platform::lock(file, platform::Lock::spare_byte);
    if (claim) {
        return std::move(*claim);
    }
    if (claim.error() == std::errc::device_or_resource_busy) {
        return Error{fmt::format("the save {} is in use by another server, through a link. Stop that one, or "
                                 "give this one a copy",
                                 file.string())};
    }
    return Error{fmt::format("cannot open the save {} as user {}: {}", file.string(), platform::user_id(),
                             claim.error().message())};
}

} // namespace

Result<Save, Failure> read_save(const std::filesystem::path& file) {
    if (journal_stamp(file, "-wal").exists() || journal_stamp(file, "-journal").exists()) {
        return read_through_sqlite(file, Database::Access::read_only);
    }
    std::ifstream stream(file, std::ios::binary);
    const std::string bytes = document::read_up_to(stream, Save::max_bytes);
    if (!stream.is_open() || stream.bad()) {
        return bad_input(
            fmt::format("cannot read {}: {}", file.string(), std::generic_category().message(errno)));
    }
    return parsed_save(file, bytes);
}

Result<Save, Failure> read_save(std::istream& input) {
    return parsed_save("on standard input", document::read_up_to(input, Save::max_bytes));
}

Result<Save, Failure> SaveFile::read() {
    const Stamps before = stamps();
    std::error_code ignored;
    if (!std::filesystem::is_regular_file(file_, ignored)) {
        return bad_input(fmt::format("the save {} is damaged (it is not a file)", file_.string()));
    }
    if (!claim_ || !FileStamp::of(claim_.get()).same_file_as(before.file)) {
        auto claim = claim_file(file_);
        if (!claim) {
            return cannot_run(claim.error().message);
        }
        claim_ = std::move(*claim);
    }
    const bool logged = uses_write_ahead_log(read_start_of(file_, database_header_size));
    // SQLite would lay the log of an earlier file over one that was copied into its place.
    if (!logged && before.log.exists()) {
        log::warning("a write-ahead log that is not of {} is now {}", file_.string(),
                     set_aside(target().string() + "-wal").string());
    }
    auto save = read_through_sqlite(file_, Database::Access::read_write);
    if (save && logged && log_may_be_of_another(target(), *save)) {
        return bad_input(fmt::format("the save {0} is newer than the write-ahead log {1}-wal, which would "
                                     "change it. If the save was copied "
                                     "here, remove that log; if the two belong together, run: touch {1}-wal",
                                     file_.string(), target().string()));
    }
    if (save && stamps().file != before.file) {
        return read(); // A journal was rolled back, or a copy was still being made.
    }
    if (save) {
        seen_ = stamps();
        needs_writing_ = logged;
        is_bad_ = false;
    }
    return save;
}

Result<Done> SaveFile::write(const Save& save, OtherWriters others) {
    const std::filesystem::path file = target();
    // A new world has no folder yet. If it cannot be made, writing the draft says why.
    std::error_code ignored;
    std::filesystem::create_directories(file_.parent_path(), ignored);
    auto draft = platform::DraftFile::write(file, save.bytes());
    auto claim = draft ? claim_file(draft->path()) : draft.error();
    if (!claim) {
        return claim.error();
    }
    // The permissions are kept, because they may let in a viewer or a backup tool that runs as another user.
    if (const auto status = std::filesystem::status(file, ignored); std::filesystem::exists(status)) {
        std::filesystem::permissions(draft->path(),
                                     status.permissions() | std::filesystem::perms::owner_write, ignored);
    }
    if (changed()) {
        return Error{fmt::format("the save {} is being changed by another program", file_.string())};
    }

    std::optional<Database> old;
    if (std::exchange(is_bad_, false)) {
        set_aside_bad_file();
    } else {
        // This lock admits readers. It shuts out writers, whose journal would not fit the new file.
        old.emplace(file, Database::Access::read_write);
        // The log is about to go, so a crash must find its commits in the file.
        old->run("PRAGMA wal_checkpoint");
        old->run("BEGIN IMMEDIATE");
        if (needs_writing_) {
            seen_ = stamps();
        }
        if (const auto fault = old->take_fault();
            fault && fault->kind == Database::Fault::Kind::busy && others == OtherWriters::respect) {
            return Error{save_failure(file_, *fault).message};
        }
    }
    const FileStamp drafted = FileStamp::of(claim->get());
    if constexpr (!platform::can_move_open_files) {
        // There the system itself keeps the save from being replaced under another program.
        old.reset();
        claim_ = platform::Descriptor();
        *claim = platform::Descriptor();
    }
    for (const std::string_view suffix : journal_suffixes) {
        std::filesystem::remove(file.string() + std::string(suffix), ignored);
    }
    auto replaced = draft->replace();
    if (replaced || FileStamp::of(file).same_file_as(drafted)) {
        seen_ = {drafted};
        claim_ = std::move(*claim);
    }
    if constexpr (!platform::can_move_open_files) {
        if (auto again = claim_file(file)) {
            claim_ = std::move(*again);
        }
    }
    needs_writing_ = !replaced;
    return replaced;
}

void SaveFile::mark_bad() {
    seen_ = stamps();
    is_bad_ = true;
    needs_writing_ = true;
}

void SaveFile::set_aside_bad_file() {
    const std::filesystem::path file = target();
    kept_as_ = seen_.file.size > 0 ? unused_dated_name(file.string() + ".set-aside", "") : "";
    std::error_code error;
    if (!kept_as_.empty()) {
        // With a link, a crash before the new file is in place still leaves this one there.
        std::filesystem::create_hard_link(file, kept_as_, error);
        if (error) {
            std::filesystem::rename(file, kept_as_, error);
        }
        log::warning("what was in the place of the save is kept as {}", kept_as_.string());
    }
    for (const std::string_view suffix : journal_suffixes) {
        const std::filesystem::path journal = file.string() + std::string(suffix);
        if (!kept_as_.empty()) {
            std::filesystem::rename(journal, kept_as_.string() + std::string(suffix), error);
        } else if (suffix != "-shm" && journal_stamp(file, suffix).exists()) {
            log::warning("{} belongs to a save that has gone, and may hold its last changes. It is now {}",
                         journal.string(), set_aside(journal).string());
        }
    }
}

bool SaveFile::is_being_written() {
    claim_ = platform::Descriptor(); // Our own claim would count as a writer.
    return platform::is_open_for_writing(file_);
}

SaveFile::Stamps SaveFile::stamps() const {
    return {FileStamp::of(file_), journal_stamp(target(), "-wal")};
}

std::filesystem::path SaveFile::target() const {
    std::error_code error;
    if (!std::filesystem::is_symlink(file_, error)) {
        return file_;
    }
    // The link may lead to a file that has just been moved away.
    return std::filesystem::weakly_canonical(
        file_.parent_path() / std::filesystem::read_symlink(file_, error), error);
}

} // namespace skerry::host
