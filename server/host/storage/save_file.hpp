#pragma once

#include "server/host/descriptor.hpp"
#include "server/host/failure.hpp"
#include "server/host/storage/file_stamp.hpp"
#include "server/host/storage/save.hpp"

#include <iosfwd>

namespace skerry::host {

/// Reads a save that is not the server's own, such as a backup, and changes nothing. It may be a pipe.
/// Status 2 means that it is no good, and 1 that it cannot be read just now.
Result<Save, Failure> read_save(const std::filesystem::path& file);
Result<Save, Failure> read_save(std::istream& input);

/// `save.db` on the disk. It is never written in place, but replaced whole. So it is sound at every moment
/// and needs no journal, any copy of it is a backup, and no program that reads it can hold up a write.
class SaveFile {
public:
    enum class OtherWriters : std::uint8_t { respect, overrule };

    explicit SaveFile(std::filesystem::path file) : file_(std::move(file)) {}

    /// Reads whatever is there now, and claims it against other servers, which a link could lead to it.
    /// Fails as `read_save` does.
    Result<Save, Failure> read();
    /// The save is on the disk when this succeeds. It fails if the file has changed since it was last seen.
    Result<Done> write(const Save& save, OtherWriters others = OtherWriters::respect);
    /// Lets the next write replace whatever is there now, which it then keeps under another name, with its
    /// journal and log. Until that write is ready the file stays, because a missing save would mean a new
    /// world.
    void condemn();
    /// Makes `changed` true again, for a caller that could not deal with what it read.
    void forget() { seen_ = {}; }

    /// Whether another program has written, replaced or removed it since it was last read or written.
    bool changed() const { return look() != seen_; }
    /// Whether it is missing, or was left in WAL mode, where the file alone is not the whole save.
    bool needs_writing() const { return needs_writing_; }
    /// Whether another program has it open to write, as one that is still copying has.
    bool is_being_written();
    /// Where the last condemned file is kept. Empty if there was none, or it held nothing.
    const std::filesystem::path& kept_as() const { return kept_as_; }
    /// False for a link that leads nowhere, as to a disk that is not mounted.
    bool is_missing() const;
    const std::filesystem::path& path() const { return file_; }

private:
    struct Stamps {
        FileStamp file;
        FileStamp log;

        bool operator==(const Stamps&) const = default;
    };

    Stamps look() const;
    void set_aside_condemned();
    /// With links resolved, as SQLite does to find the journal.
    std::filesystem::path target() const;

    std::filesystem::path file_;
    Stamps seen_;
    Descriptor claim_;
    bool needs_writing_ = false;
    bool condemned_ = false;
    std::filesystem::path kept_as_;
};

} // namespace skerry::host
