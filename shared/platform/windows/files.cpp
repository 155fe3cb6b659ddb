#include "shared/platform/files.hpp"

#include "shared/platform/process.hpp"
#include "shared/platform/windows/win32.hpp"

#include <io.h>

namespace skerry::platform {
namespace {

/// Opens a file or a folder that exists. With no `access`, it can only be asked about itself.
win32::Handle open_existing(const std::filesystem::path& path, DWORD access,
                            DWORD sharing = win32::share_all) {
    return win32::Handle(CreateFileW(path.c_str(), access, sharing, nullptr, OPEN_EXISTING,
                                     FILE_FLAG_BACKUP_SEMANTICS, nullptr));
}

std::uint64_t joined(DWORD high, DWORD low) {
    return std::uint64_t{high} << 32U | low;
}

/// Windows counts in units of 100 ns from 1601, which as nanoseconds would overflow.
std::int64_t nanoseconds_since_1970(std::int64_t file_time) {
    constexpr std::int64_t start_of_1970 = 116'444'736'000'000'000;
    return static_cast<std::int64_t>(static_cast<std::uint64_t>(file_time - start_of_1970) * 100);
}

FileStamp stamp_from(HANDLE file) {
    BY_HANDLE_FILE_INFORMATION facts{};
    if (file == INVALID_HANDLE_VALUE || GetFileInformationByHandle(file, &facts) == 0) {
        return {};
    }
    // Some network drives number no file, and then its time of making is the best that there is.
    const std::uint64_t index = joined(facts.nFileIndexHigh, facts.nFileIndexLow);
    const std::uint64_t made =
        joined(facts.ftCreationTime.dwHighDateTime, facts.ftCreationTime.dwLowDateTime);
    const std::uint64_t written =
        joined(facts.ftLastWriteTime.dwHighDateTime, facts.ftLastWriteTime.dwLowDateTime);
    return {facts.dwVolumeSerialNumber, index != 0 ? index : made | 1U,
            static_cast<std::int64_t>(joined(facts.nFileSizeHigh, facts.nFileSizeLow)),
            nanoseconds_since_1970(static_cast<std::int64_t>(written))};
}

Result<win32::Handle, std::error_code> open_to_lock(const std::filesystem::path& path, Lock kind) {
    if (kind == Lock::lock_file) {
        // Without FILE_SHARE_DELETE the lock file cannot be removed, which is all that a folder's lock is
        // for.
        return win32::open_privately(path, GENERIC_READ | GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_WRITE,
                                     OPEN_ALWAYS);
    }
    win32::Handle opened = open_existing(path, kind == Lock::folder ? 0 : GENERIC_READ | GENERIC_WRITE);
    if (!opened) {
        return win32::last_error();
    }
    return opened;
}

} // namespace

Descriptor::~Descriptor() {
    if (number_ >= 0) {
        _close(number_);
    }
}

FileStamp FileStamp::of(const std::filesystem::path& file) {
    // These names would open the console even if the stream has been redirected.
    if (file == standard_input_path || file == standard_output_path) {
        return of(file == standard_input_path ? standard_input : standard_output);
    }
    return stamp_from(open_existing(file, 0).get());
}

FileStamp FileStamp::of(int descriptor) {
    return stamp_from(win32::handle_of(descriptor));
}

std::int64_t FileStamp::touched_ns(const std::filesystem::path& file) {
    FILE_BASIC_INFO times{};
    const win32::Handle opened = open_existing(file, FILE_READ_ATTRIBUTES);
    return GetFileInformationByHandleEx(opened.get(), FileBasicInfo, &times, sizeof times) != 0
               ? nanoseconds_since_1970(times.ChangeTime.QuadPart)
               : 0;
}

std::error_code create_new(const std::filesystem::path& file, std::filesystem::perms permissions) {
    using std::filesystem::perms;
    win32::OwnerOnly security;
    const bool is_private = (permissions & (perms::group_all | perms::others_all)) == perms::none;
    const win32::Handle made(CreateFileW(file.c_str(), GENERIC_WRITE, win32::share_all,
                                         is_private ? security.attributes() : nullptr, CREATE_NEW,
                                         FILE_ATTRIBUTE_NORMAL, nullptr));
    return made ? std::error_code() : win32::last_error();
}

std::error_code make_private(const std::filesystem::path& path) {
    std::error_code ignored;
    win32::OwnerOnly security(std::filesystem::is_directory(path, ignored));
    void* const rule = security.attributes()->lpSecurityDescriptor;
    const auto set = [&](SECURITY_INFORMATION parts) {
        return SetFileSecurityW(path.c_str(), parts, rule) != 0 ? ERROR_SUCCESS : GetLastError();
    };
    // It may be only the new list that lets this user become the owner, in place of the administrators.
    constexpr SECURITY_INFORMATION list = DACL_SECURITY_INFORMATION | PROTECTED_DACL_SECURITY_INFORMATION;
    const DWORD status = set(list);
    set(list | OWNER_SECURITY_INFORMATION);
    // FAT and exFAT keep no permissions, and a game on such a stick should still start.
    return win32::error_of(status == ERROR_NOT_SUPPORTED || status == ERROR_INVALID_FUNCTION ? 0 : status);
}

std::error_code check_writable(const std::filesystem::path& path) {
    // The right to write a file's data is, for a folder, the right to add a file.
    const win32::Handle opened = open_existing(path, FILE_WRITE_DATA);
    return opened || GetLastError() == ERROR_SHARING_VIOLATION ? std::error_code() : win32::last_error();
}

bool is_terminal(const std::filesystem::path& file) {
    DWORD mode = 0;
    return lstrcmpiW(file.c_str(), L"CON") == 0 ||
           GetConsoleMode(open_existing(file, GENERIC_READ | GENERIC_WRITE).get(), &mode) != 0;
}

bool is_open_for_writing(const std::filesystem::path& file) {
    // An open that would shut out writers fails if there is one.
    const win32::Handle probe = open_existing(file, GENERIC_READ, FILE_SHARE_READ | FILE_SHARE_DELETE);
    return !probe && GetLastError() == ERROR_SHARING_VIOLATION;
}

Result<std::string, std::error_code> read_pipe(const std::filesystem::path& /*pipe*/, std::size_t /*limit*/,
                                               std::chrono::milliseconds /*patience*/) {
    // No shell here hands a program a pipe as the name of a file.
    return std::make_error_code(std::errc::not_supported);
}

Result<Descriptor, std::error_code> lock(const std::filesystem::path& path, Lock kind) {
    auto file = open_to_lock(path, kind);
    if (!file) {
        return file.error();
    }
    // Nobody else can even read a locked byte, so this one is far past the end, and past SQLite's own.
    OVERLAPPED place{};
    place.OffsetHigh = 1;
    if (kind != Lock::folder &&
        LockFileEx(file->get(), LOCKFILE_EXCLUSIVE_LOCK | LOCKFILE_FAIL_IMMEDIATELY, 0, 1, 0, &place) == 0) {
        if (GetLastError() == ERROR_LOCK_VIOLATION) {
            return std::make_error_code(std::errc::device_or_resource_busy);
        }
        if (kind == Lock::lock_file) {
            return win32::last_error();
        }
    }
    Descriptor held(_open_osfhandle(reinterpret_cast<std::intptr_t>(file->get()), 0));
    if (!held) {
        return std::make_error_code(std::errc::too_many_files_open);
    }
    file->release();
    return held;
}

// Windows has no root, whose files the folder's owner could not use.
std::optional<std::uint32_t> other_owner_of(const std::filesystem::path& /*folder*/) {
    return std::nullopt;
}

bool give_to_owner_of(const std::filesystem::path& /*folder*/, const std::filesystem::path& /*entry*/) {
    return true;
}

} // namespace skerry::platform
