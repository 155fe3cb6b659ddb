#pragma once

#include "shared/core/bytes.hpp"
#include "shared/core/errors.hpp"

#include <chrono>
#include <cstdio>
#include <filesystem>
#include <functional>
#include <memory>

// These are the operations on files that the standard library lacks.

namespace skerry::platform {

/// Owns a file descriptor, or the -1 of a call that failed.
class Descriptor {
public:
    explicit Descriptor(int number = -1) : number_(number) {}
    Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
    Descriptor& operator=(Descriptor&& other) noexcept {
        std::swap(number_, other.number_);
        return *this;
    }
    ~Descriptor();

    explicit operator bool() const { return number_ >= 0; }
    int get() const { return number_; }
    /// Leaves the descriptor open until the process ends.
    void release() { number_ = -1; }

private:
    int number_;
};

/// A file's stamp changes when the file is written to, replaced or removed. A missing file's is all zeros.
struct FileStamp {
    std::uint64_t device = 0;
    std::uint64_t inode = 0;
    std::int64_t size = 0;
    std::int64_t modified_ns = 0;

    /// Stamps the file that the path leads to, through any links.
    static FileStamp of(const std::filesystem::path& file);
    static FileStamp of(int descriptor);
    /// Returns when the file was last written to or renamed, on the clock of `modified_ns`.
    static std::int64_t touched_ns(const std::filesystem::path& file);

    bool exists() const { return inode != 0; }
    bool same_file_as(const FileStamp& other) const { return device == other.device && inode == other.inode; }
    bool operator==(const FileStamp&) const = default;
};

/// Makes an empty file, and fails if anything has that name already.
std::error_code create_new(const std::filesystem::path& file, std::filesystem::perms permissions);
/// Lets only its owner use a file or a folder.
std::error_code make_private(const std::filesystem::path& path);
/// Returns the reason why this user may not write to the path, if there is one.
std::error_code check_writable(const std::filesystem::path& path);
bool is_terminal(const std::filesystem::path& file);
/// Returns whether any program, this one included, has the file open for writing.
bool is_open_for_writing(const std::filesystem::path& file);

/// Reads a pipe to its end, or to just past `limit` bytes. One that nobody has open for writing gives no
/// bytes, and the error is `timed_out` if the end does not come in time.
Result<std::string, std::error_code> read_pipe(const std::filesystem::path& pipe, std::size_t limit,
                                               std::chrono::milliseconds patience);

enum class Lock : std::uint8_t {
    folder,     ///< Windows only opens the folder. There a lock file cannot be removed while it is held.
    lock_file,  ///< The file is made if it is missing.
    spare_byte, ///< It locks a byte that SQLite leaves alone. Without byte locks, the file is only opened.
};
/// Takes an exclusive lock without waiting, and holds it until the descriptor is closed or the process ends.
/// The error is `device_or_resource_busy` if someone else holds the lock.
Result<Descriptor, std::error_code> lock(const std::filesystem::path& path, Lock kind);

/// Returns the id of the folder's owner, but only if this process is root's and the folder is not.
std::optional<std::uint32_t> other_owner_of(const std::filesystem::path& folder);
/// Gives a file or folder that root has made to the owner of `folder`. Returns false if the system refuses.
bool give_to_owner_of(const std::filesystem::path& folder, const std::filesystem::path& entry);

/// Some C libraries can read only a FILE*, so these functions make one that has no file behind it. Only
/// the import of packet files needs them, and like it they are left out on Windows.
using CStream = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;
/// Opens bytes in memory, which must outlive the stream. On failure it returns null and sets errno.
CStream memory_stream(ByteView bytes);
/// Fills part of the buffer and returns the number of bytes: 0 at the end, or -1 with errno set.
using ReadFunction = std::function<std::ptrdiff_t(std::span<char> buffer)>;
/// Opens a stream that gets its bytes from `read`, which is destroyed when the stream is closed.
CStream function_stream(ReadFunction read);

} // namespace skerry::platform
