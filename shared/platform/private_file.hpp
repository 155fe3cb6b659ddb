#pragma once

#include "shared/core/errors.hpp"

#include <filesystem>
#include <string>
#include <string_view>

// These functions make files that only their owner may read, which the standard library cannot do.

namespace skerry::platform {

/// Adds to the end of the file, making it if need be.
Result<Done> append_privately(const std::filesystem::path& file, std::string_view text);

/// A temporary file that holds the next contents of a file, beside it. The destructor removes the draft
/// unless it has taken the file's place.
class DraftFile {
public:
    static Result<DraftFile> write(const std::filesystem::path& file, std::string_view text);
    DraftFile(DraftFile&& other) noexcept;
    DraftFile& operator=(DraftFile&& other) = delete;
    ~DraftFile();

    const std::filesystem::path& path() const { return path_; }
    /// Renames the draft over the file in one step. The change is on the disk when this succeeds.
    Result<Done> replace();
    /// Does the same as `replace`, except that an existing file stays as it is.
    Result<Done> add();

private:
    explicit DraftFile(std::filesystem::path file);

    std::filesystem::path file_;
    std::filesystem::path path_;
};

/// Removes the drafts that a killed program left in a folder. No other program may be writing there.
void remove_drafts_in(const std::filesystem::path& folder);

/// Makes or replaces the file. Even after a crash, the file holds either its old text or all of this one.
Result<Done> replace_privately(const std::filesystem::path& file, std::string_view text);

/// Reads a key file, which is one line: a label that names its format and version, a space, and the key. A
/// missing file is first made with `fresh_key`. Neither a crash nor a second process can leave half a file,
/// and an existing file is never changed.
Result<std::string> read_or_make_key_file(const std::filesystem::path& file, std::string_view label,
                                          std::string_view fresh_key);

} // namespace skerry::platform
