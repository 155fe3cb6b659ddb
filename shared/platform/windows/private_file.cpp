#include "shared/platform/private_file.hpp"

#include "shared/platform/windows/win32.hpp"

#include <fmt/core.h>

#include <thread>

namespace skerry::platform {
namespace {

Error cannot_write_privately(const std::filesystem::path& file, std::error_code error) {
    return {fmt::format("cannot write {}: {}", file.string(), error.message())};
}

bool means_held_open(DWORD status) {
    return status == ERROR_ACCESS_DENIED || status == ERROR_SHARING_VIOLATION;
}

/// A virus scanner or an indexer opens each new file for a moment, and until then it cannot be renamed.
DWORD move_patiently(const std::filesystem::path& from, const std::filesystem::path& to, DWORD flags) {
    constexpr int most_tries = 25;
    for (int tries = 1;; ++tries) {
        const DWORD status =
            MoveFileExW(from.c_str(), to.c_str(), flags | MOVEFILE_WRITE_THROUGH) != 0 ? 0 : GetLastError();
        if (!means_held_open(status) || tries == most_tries) {
            return status;
        }
        std::this_thread::sleep_for(std::chrono::milliseconds(20));
    }
}

} // namespace

Result<DraftFile> DraftFile::write(const std::filesystem::path& file, std::string_view text) {
    DraftFile draft(file);
    DeleteFileW(draft.path_.c_str());
    const auto output = win32::open_privately(draft.path_, GENERIC_WRITE, win32::share_all, CREATE_NEW);
    std::error_code error = output ? win32::write_all(output->get(), text) : output.error();
    if (!error && FlushFileBuffers(output->get()) == 0) {
        error = win32::last_error();
    }
    if (error) {
        return cannot_write_privately(file, error);
    }
    return draft;
}

Result<Done> DraftFile::replace() {
    const DWORD status = move_patiently(path_, file_, MOVEFILE_REPLACE_EXISTING);
    if (means_held_open(status)) {
        return Error{
            fmt::format("cannot replace {}, which is read-only or open in another program", file_.string())};
    }
    if (status != 0) {
        return cannot_write_privately(file_, win32::error_of(status));
    }
    return Done{};
}

Result<Done> DraftFile::add() {
    const std::error_code error = win32::error_of(move_patiently(path_, file_, 0));
    if (error && error != std::errc::file_exists) {
        return cannot_write_privately(file_, error);
    }
    return Done{};
}

Result<Done> append_privately(const std::filesystem::path& file, std::string_view text) {
    const auto output = win32::open_privately(file, FILE_APPEND_DATA, win32::share_all, OPEN_ALWAYS);
    if (const std::error_code error = output ? win32::write_all(output->get(), text) : output.error()) {
        return cannot_write_privately(file, error);
    }
    return Done{};
}

} // namespace skerry::platform
