#include "shared/platform/alert.hpp"

#include "shared/platform/process.hpp"
#include "shared/platform/windows/win32.hpp"

#include <cstdio>

namespace skerry::platform {

void alert(const std::string& message) {
    std::fputs((message + '\n').c_str(), stderr);
    // Without a console, the only device that the stream can lead to is the null device.
    if (GetConsoleCP() == 0 && GetFileType(win32::handle_of(standard_error)) == FILE_TYPE_CHAR) {
        MessageBoxW(nullptr, win32::widen(message).c_str(), L"Skerry", MB_OK | MB_ICONERROR);
    }
}

} // namespace skerry::platform
