#pragma once

#include "shared/core/result.hpp"

#include <filesystem>
#include <string>
#include <string_view>

// Files that only their owner may read. The standard library cannot make one, so this is the part of the
// folder that differs between operating systems.

namespace skerry::net {

/// Adds to the end of the file, making it if need be.
Result<Done> append_privately(const std::filesystem::path& file, std::string_view text);

/// The next contents of a file, on the disk beside it. It is removed unless it has taken the file's place.
class Draft {
public:
    static Result<Draft> write(const std::filesystem::path& file, std::string_view text);
    Draft(Draft&& other) noexcept;
    Draft& operator=(Draft&& other) = delete;
    ~Draft();

    const std::filesystem::path& path() const { return path_; }
    /// Takes the file's place in one step, which is on the disk when this succeeds.
    Result<Done> replace();
    /// The same, but a file that is there stays as it is.
    Result<Done> add();

private:
    explicit Draft(std::filesystem::path file);

    std::filesystem::path file_;
    std::filesystem::path path_;
};

/// Removes the drafts that a killed program has left in a folder, which nobody else may be writing to.
void remove_drafts_in(const std::filesystem::path& folder);

/// Makes the file or replaces it. Whatever happens, it is whole: as it was, or on the disk with this text.
Result<Done> replace_privately(const std::filesystem::path& file, std::string_view text);

/// A key file is one line: a label that names its format and version, a space, and the key.
/// Gives the key, first making the file with `fresh_key` if there is none. Neither a crash nor a second
/// process can leave half of one, and a file that is there is never changed.
Result<std::string> read_or_make_key_file(const std::filesystem::path& file, std::string_view label,
                                          std::string_view fresh_key);

} // namespace skerry::net
