#pragma once

#include "server/host/storage/save.hpp"
#include "server/host/storage/state_dir.hpp"

#include <iosfwd>

namespace skerry::host {

/// Reads a save that is not the server's own, such as a backup or a pipe, and changes nothing. A failure has
/// status 2 if the save is bad, and 1 if it cannot be read just now.
Result<Save, Failure> read_save(const std::filesystem::path& file);
Result<Save, Failure> read_save(std::istream& input);

/// Says whether another program's lock on the save stops a write. An exiting server overrules the lock.
enum class OtherWriters : std::uint8_t { respect, overrule };

/// The file `save.db`. It is never written in place, but replaced whole. So it is valid at every moment and
/// needs no journal, any copy of it is a backup, and no program that reads it can hold up a write.
class SaveFile {
public:
    explicit SaveFile(std::filesystem::path file) : file_(std::move(file)) {}

    /// Reads the file and locks it against other servers, which could reach it through a link. It fails as
    /// `read_save` does.
    Result<Save, Failure> read();
    /// The save is on the disk when this succeeds. It fails if the file has changed since it was last seen.
    Result<Done> write(const Save& save, OtherWriters others = OtherWriters::respect);
    /// Marks the file as bad or missing. The next write then replaces it, and keeps it under another name
    /// with its journal and log. The file stays until that write is ready, because a missing save would mean
    /// a new world.
    void mark_bad();
    /// Makes `changed` true again, for a caller that could not deal with what it read.
    void forget() { seen_ = {}; }

    /// Returns whether another program has written, replaced or removed the file since it was last seen.
    bool changed() const { return stamps() != seen_; }
    /// Returns whether the file is bad, missing, or in WAL mode, where it does not hold the whole save.
    bool needs_writing() const { return needs_writing_; }
    /// Returns whether another program has the file open for writing, as one that is still copying does.
    bool is_being_written();
    /// Returns where the last bad file is kept. The path is empty if there was none, or it held nothing.
    const std::filesystem::path& kept_as() const { return kept_as_; }
    bool is_missing() const { return is_absent(file_); }
    const std::filesystem::path& path() const { return file_; }

private:
    struct Stamps {
        FileStamp file;
        FileStamp log;

        bool operator==(const Stamps&) const = default;
    };

    Stamps stamps() const;
    void set_aside_bad_file();
    /// Returns the file's path with links resolved, as SQLite resolves them to find the journal.
    std::filesystem::path target() const;

    std::filesystem::path file_;
    Stamps seen_;
    platform::Descriptor claim_;
    bool needs_writing_ = false;
    bool is_bad_ = false;
    std::filesystem::path kept_as_;
};

} // namespace skerry::host
