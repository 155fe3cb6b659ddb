#pragma once

#include <cstdint>
#include <filesystem>
#include <string_view>

// How the server notices that another program has changed one of its files, and gets a bad one out of the
// way.

namespace skerry::host {

/// Changes when a file is written to, replaced or removed. A file that is not there has the default one.
struct FileStamp {
    std::uint64_t device = 0;
    std::uint64_t inode = 0;
    std::int64_t size = 0;
    std::int64_t modified_ns = 0;

    /// Follows links.
    static FileStamp of(const std::filesystem::path& file);
    static FileStamp of(int descriptor);
    /// Waits a moment until the file has stopped changing, so that a copy is not judged half made.
    static FileStamp once_settled(const std::filesystem::path& file);
    /// When the file was last written to or given its name, on the clock of `modified_ns`.
    static std::int64_t touched_ns(const std::filesystem::path& file);

    bool exists() const { return inode != 0; }
    bool same_file_as(const FileStamp& other) const { return device == other.device && inode == other.inode; }
    bool operator==(const FileStamp&) const = default;
};

/// `PREFIX-DATE-TIME` and the suffix, in UTC, and with a number if that name is taken.
std::filesystem::path unused_dated_name(const std::filesystem::path& prefix, std::string_view suffix);

/// Renames the file, if there is one, to `FILE.set-aside-DATE-TIME`, and gives that name. Whoever is still
/// writing to it carries on there. The name is empty if nothing was moved.
std::filesystem::path set_aside(const std::filesystem::path& file);

} // namespace skerry::host
