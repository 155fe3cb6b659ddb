#pragma once

#include "shared/core/errors.hpp"

// Winsock's header must come before windows.h.
#include <winsock2.h>

#include <windows.h>

#include <filesystem>
#include <memory>
#include <string_view>
#include <system_error>

// This header is only for the sources beside it. They call the wide form of each function, and our own text
// is UTF-8.

namespace skerry::platform::win32 {

/// Owns a handle. Some calls fail with null and some with INVALID_HANDLE_VALUE, and both give an empty
/// object.
class Handle {
public:
    explicit Handle(HANDLE handle = nullptr) : handle_(handle == INVALID_HANDLE_VALUE ? nullptr : handle) {}
    Handle(Handle&& other) noexcept : handle_(other.release()) {}
    Handle& operator=(Handle&& other) noexcept {
        std::swap(handle_, other.handle_);
        return *this;
    }
    ~Handle() {
        if (handle_ != nullptr) {
            CloseHandle(handle_);
        }
    }

    explicit operator bool() const { return handle_ != nullptr; }
    HANDLE get() const { return handle_; }
    HANDLE release() { return std::exchange(handle_, nullptr); }

private:
    HANDLE handle_;
};

/// With this sharing, to have a file open hinders other programs as little as Windows allows.
constexpr DWORD share_all = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;

std::wstring widen(std::string_view text);
std::string narrow(std::wstring_view text);

std::error_code error_of(DWORD number);
std::error_code last_error();

/// Returns INVALID_HANDLE_VALUE for a descriptor that is not open.
HANDLE handle_of(int descriptor);

/// Starts Winsock, unless that has been done.
void start_winsock();

/// Returns the security identifier of this process's user, as text: S-1-5-21-...
const std::wstring& user_sid();
/// Returns whether this process's user owns the open file or pipe.
bool is_owned_by_user(HANDLE object);

/// The security of a new object that this process's user owns, and that nobody else may open.
class OwnerOnly {
public:
    /// What is made inside a folder takes the folder's rule.
    explicit OwnerOnly(bool is_folder = false);
    ~OwnerOnly() { LocalFree(attributes_.lpSecurityDescriptor); }
    OwnerOnly(const OwnerOnly&) = delete;
    OwnerOnly& operator=(const OwnerOnly&) = delete;

    SECURITY_ATTRIBUTES* attributes() { return &attributes_; }

private:
    SECURITY_ATTRIBUTES attributes_{sizeof(SECURITY_ATTRIBUTES), nullptr, FALSE};
};

/// Opens a file, which only this user can read if the call makes it.
Result<Handle, std::error_code> open_privately(const std::filesystem::path& file, DWORD access, DWORD sharing,
                                               DWORD disposition);
/// Waits until the file or pipe has taken the whole text.
std::error_code write_all(HANDLE output, std::string_view text);

} // namespace skerry::platform::win32
