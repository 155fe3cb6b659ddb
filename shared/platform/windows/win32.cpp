#include "shared/platform/windows/win32.hpp"

#include <aclapi.h>
#include <io.h>
#include <sddl.h>

#include <algorithm>
#include <array>

namespace skerry::platform::win32 {
namespace {

std::wstring sid_text(PSID sid) {
    wchar_t* letters = nullptr;
    SKERRY_ASSERT(ConvertSidToStringSidW(sid, &letters) != 0);
    std::wstring text = letters;
    LocalFree(letters);
    return text;
}

} // namespace

std::wstring widen(std::string_view text) {
    std::wstring wide(text.size(), L'\0');
    wide.resize(MultiByteToWideChar(CP_UTF8, 0, text.data(), static_cast<int>(text.size()), wide.data(),
                                    static_cast<int>(wide.size())));
    return wide;
}

std::string narrow(std::wstring_view text) {
    // One unit of UTF-16 is at most three bytes of UTF-8.
    std::string bytes(text.size() * 3, '\0');
    bytes.resize(WideCharToMultiByte(CP_UTF8, 0, text.data(), static_cast<int>(text.size()), bytes.data(),
                                     static_cast<int>(bytes.size()), nullptr, nullptr));
    return bytes;
}

std::error_code error_of(DWORD number) {
    return {static_cast<int>(number), std::system_category()};
}

std::error_code last_error() {
    return error_of(GetLastError());
}

HANDLE handle_of(int descriptor) {
    // A windowed program's standard streams give -2 if they lead nowhere.
    const std::intptr_t handle = descriptor < 0 ? -1 : _get_osfhandle(descriptor);
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the C library gives the handle as a number
    return handle == -2 ? INVALID_HANDLE_VALUE : reinterpret_cast<HANDLE>(handle);
}

void start_winsock() {
    [[maybe_unused]] static const int started = [] {
        WSADATA description{};
        return WSAStartup(MAKEWORD(2, 2), &description);
    }();
}

const std::wstring& user_sid() {
    static const std::wstring sid = [] {
        HANDLE opened = nullptr;
        SKERRY_ASSERT(OpenProcessToken(GetCurrentProcess(), TOKEN_QUERY, &opened) != 0);
        const Handle token(opened);
        struct {
            TOKEN_USER user;
            std::array<BYTE, SECURITY_MAX_SID_SIZE> room_for_sid;
        } answer{};
        DWORD size = 0;
        SKERRY_ASSERT(GetTokenInformation(token.get(), TokenUser, &answer, sizeof answer, &size) != 0);
        return sid_text(answer.user.User.Sid);
    }();
    return sid;
}

bool is_owned_by_user(HANDLE object) {
    PSID owner = nullptr;
    PSECURITY_DESCRIPTOR security = nullptr;
    const bool is_ours = GetSecurityInfo(object, SE_KERNEL_OBJECT, OWNER_SECURITY_INFORMATION, &owner,
                                         nullptr, nullptr, nullptr, &security) == ERROR_SUCCESS &&
                         owner != nullptr && sid_text(owner) == user_sid();
    LocalFree(security);
    return is_ours;
}

OwnerOnly::OwnerOnly(bool is_folder) {
    // The owner is named because an elevated program would otherwise give the object to the administrators.
    // "D:P" inherits nothing from the folder above, and the one entry allows all access to the user.
    const std::wstring rule =
        L"O:" + user_sid() + L"D:P(A;" + (is_folder ? L"OICI" : L"") + L";FA;;;" + user_sid() + L")";
    SKERRY_ASSERT(ConvertStringSecurityDescriptorToSecurityDescriptorW(
                      rule.c_str(), SDDL_REVISION_1, &attributes_.lpSecurityDescriptor, nullptr) != 0);
}

Result<Handle, std::error_code> open_privately(const std::filesystem::path& file, DWORD access, DWORD sharing,
                                               DWORD disposition) {
    OwnerOnly security;
    Handle opened(CreateFileW(file.c_str(), access, sharing, security.attributes(), disposition,
                              FILE_ATTRIBUTE_NORMAL, nullptr));
    if (!opened) {
        return last_error();
    }
    return opened;
}

std::error_code write_all(HANDLE output, std::string_view text) {
    constexpr std::size_t largest_write = std::size_t{1} << 20U;
    for (DWORD written = 0; !text.empty(); text.remove_prefix(written)) {
        const auto size = static_cast<DWORD>(std::min(text.size(), largest_write));
        if (WriteFile(output, text.data(), size, &written, nullptr) == 0) {
            return last_error();
        }
    }
    return {};
}

} // namespace skerry::platform::win32
