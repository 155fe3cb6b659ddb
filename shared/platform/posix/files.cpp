#include "shared/platform/files.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>

namespace skerry::platform {
namespace {

std::error_code error_unless(bool succeeded) {
    return {succeeded ? 0 : errno, std::generic_category()};
}

std::int64_t nanoseconds_in(const timespec& time) {
    return time.tv_sec * 1'000'000'000 + time.tv_nsec;
}

FileStamp stamp_from(const struct stat& status) {
    return {status.st_dev, status.st_ino, status.st_size, nanoseconds_in(status.st_mtim)};
}

} // namespace

Descriptor::~Descriptor() {
    if (number_ >= 0) {
        close(number_);
    }
}

FileStamp FileStamp::of(const std::filesystem::path& file) {
    struct stat status{};
    return stat(file.c_str(), &status) == 0 ? stamp_from(status) : FileStamp{};
}

FileStamp FileStamp::of(int descriptor) {
    struct stat status{};
    return fstat(descriptor, &status) == 0 ? stamp_from(status) : FileStamp{};
}

std::int64_t FileStamp::touched_ns(const std::filesystem::path& file) {
    struct stat status{};
    return stat(file.c_str(), &status) == 0 ? nanoseconds_in(status.st_ctim) : 0;
}

std::error_code create_new(const std::filesystem::path& file, std::filesystem::perms permissions) {
    const Descriptor made(
        open(file.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, static_cast<mode_t>(permissions)));
    return error_unless(static_cast<bool>(made));
}

std::error_code make_private(const std::filesystem::path& path) {
    std::error_code ignored;
    return error_unless(chmod(path.c_str(), is_directory(path, ignored) ? S_IRWXU : S_IRUSR | S_IWUSR) == 0);
}

std::error_code check_writable(const std::filesystem::path& path) {
    return error_unless(access(path.c_str(), W_OK) == 0);
}

bool is_terminal(const std::filesystem::path& file) {
    std::error_code ignored;
    return std::filesystem::is_character_file(file, ignored) &&
           isatty(Descriptor(open(file.c_str(), O_WRONLY | O_NOCTTY | O_NONBLOCK | O_CLOEXEC)).get()) != 0;
}

bool is_open_for_writing(const std::filesystem::path& file) {
    const Descriptor probe(open(file.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC));
    // Linux refuses a lease while the file is open for writing. Breaking one must raise a harmless signal.
    return probe && fcntl(probe.get(), F_SETSIG, SIGURG) == 0 &&
           fcntl(probe.get(), F_SETLEASE, F_RDLCK) != 0 && errno == EAGAIN;
}

Result<std::string, std::error_code> read_pipe(const std::filesystem::path& pipe, std::size_t limit,
                                               std::chrono::milliseconds patience) {
    using Clock = std::chrono::steady_clock;
    const Clock::time_point deadline = Clock::now() + patience;
    const Descriptor input(open(pipe.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC));
    if (!input) {
        return error_unless(false);
    }
    std::string bytes;
    std::array<char, 16384> block{};
    while (bytes.size() <= limit) {
        const ssize_t count = read(input.get(), block.data(), block.size());
        if (count == 0) {
            break;
        }
        if (count > 0) {
            bytes.append(block.data(), static_cast<std::size_t>(count));
            continue;
        }
        if (errno != EAGAIN && errno != EINTR) {
            return error_unless(false);
        }
        const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline - Clock::now());
        pollfd wanted{input.get(), POLLIN, 0};
        if (left.count() <= 0 || poll(&wanted, 1, static_cast<int>(left.count())) == 0) {
            return std::make_error_code(std::errc::timed_out);
        }
    }
    return bytes;
}

Result<Descriptor, std::error_code> lock(const std::filesystem::path& path, Lock kind) {
    constexpr std::array flags{O_RDONLY | O_DIRECTORY, O_WRONLY | O_CREAT | O_NOFOLLOW, O_RDWR | O_NONBLOCK};
    const std::error_code busy = std::make_error_code(std::errc::device_or_resource_busy);
    Descriptor file(
        open(path.c_str(), flags.at(static_cast<std::size_t>(kind)) | O_CLOEXEC, S_IRUSR | S_IWUSR));
    if (!file) {
        return error_unless(false);
    }
    if (kind == Lock::spare_byte) {
        struct flock range{.l_type = F_WRLCK, .l_whence = SEEK_SET, .l_start = 0, .l_len = 1};
        if (fcntl(file.get(), F_OFD_SETLK, &range) != 0 && (errno == EAGAIN || errno == EACCES)) {
            return busy;
        }
    } else if (flock(file.get(), LOCK_EX | LOCK_NB) != 0) {
        return errno == EWOULDBLOCK ? busy : error_unless(false);
    }
    return file;
}

std::optional<std::uint32_t> other_owner_of(const std::filesystem::path& folder) {
    struct stat owner{};
    const bool is_other = geteuid() == 0 && stat(folder.c_str(), &owner) == 0 && owner.st_uid != 0;
    return is_other ? std::optional(owner.st_uid) : std::nullopt;
}

bool give_to_owner_of(const std::filesystem::path& folder, const std::filesystem::path& entry) {
    struct stat owner{};
    struct stat status{};
    const Descriptor held(open(entry.c_str(), O_PATH | O_NOFOLLOW | O_CLOEXEC));
    // Only root's folders and plain files are given away. A file with a second link may be anything.
    const bool may_give = stat(folder.c_str(), &owner) == 0 && fstat(held.get(), &status) == 0 &&
                          status.st_uid == 0 &&
                          (S_ISDIR(status.st_mode) || (S_ISREG(status.st_mode) && status.st_nlink == 1));
    return !may_give || fchownat(held.get(), "", owner.st_uid, owner.st_gid, AT_EMPTY_PATH) == 0;
}

CStream memory_stream(ByteView bytes) {
    return {fmemopen(const_cast<std::uint8_t*>(bytes.data()), bytes.size(), "rb"), std::fclose};
}

CStream function_stream(ReadFunction read) {
    const auto on_read = [](void* cookie, char* buffer, std::size_t size) {
        return (*static_cast<ReadFunction*>(cookie))({buffer, size});
    };
    const auto on_close = [](void* cookie) {
        delete static_cast<ReadFunction*>(cookie);
        return 0;
    };
    CStream stream(fopencookie(new ReadFunction(std::move(read)), "rb", {.read = on_read, .close = on_close}),
                   std::fclose);
    SKERRY_ASSERT(stream != nullptr);
    return stream;
}

} // namespace skerry::platform
