#include "tests/windows/access_list.hpp"

#include "shared/platform/windows/win32.hpp"

#include <aclapi.h>
#include <doctest/doctest.h>

namespace skerry::test {

bool is_open_to_others(const std::filesystem::path& file) {
    PSID owner = nullptr;
    PACL entries = nullptr;
    PSECURITY_DESCRIPTOR security = nullptr;
    const DWORD status = GetNamedSecurityInfoW(file.c_str(), SE_FILE_OBJECT,
                                               OWNER_SECURITY_INFORMATION | DACL_SECURITY_INFORMATION, &owner,
                                               nullptr, &entries, nullptr, &security);
    REQUIRE(status == 0);
    bool is_open = entries == nullptr;
    void* found = nullptr;
    for (DWORD index = 0; !is_open && GetAce(entries, index, &found) != 0; ++index) {
        auto* const entry = static_cast<ACCESS_ALLOWED_ACE*>(found);
        is_open = entry->Header.AceType == ACCESS_ALLOWED_ACE_TYPE &&
                  EqualSid(&entry->SidStart, owner) == 0 &&
                  IsWellKnownSid(&entry->SidStart, WinLocalSystemSid) == 0;
    }
    LocalFree(security);
    return is_open;
}

} // namespace skerry::test
