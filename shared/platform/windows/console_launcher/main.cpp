#include <windows.h>

#include <array>
#include <cstdio>
#include <cwchar>

// A shell does not wait for a windowed program, so what skerry.exe prints would come after the next prompt,
// and its exit status would be lost. This is skerry.com, which a shell prefers when it is told to run
// `skerry`. It starts the .exe of its own name with its own command line and streams, and waits for it.

int main() {
    constexpr DWORD longest_path = 32768;
    static std::array<wchar_t, longest_path> name;
    wchar_t* const program = name.data();
    const DWORD length = GetModuleFileNameW(nullptr, program, longest_path);
    std::wmemcpy(&name[length - 3], L"exe", 3);

    STARTUPINFOW startup{.cb = sizeof(STARTUPINFOW),
                         .dwFlags = STARTF_USESTDHANDLES,
                         .hStdInput = GetStdHandle(STD_INPUT_HANDLE),
                         .hStdOutput = GetStdHandle(STD_OUTPUT_HANDLE),
                         .hStdError = GetStdHandle(STD_ERROR_HANDLE)};
    PROCESS_INFORMATION started{};
    if (CreateProcessW(program, GetCommandLineW(), nullptr, nullptr, TRUE, 0, nullptr, nullptr, &startup,
                       &started) == 0) {
        std::fprintf(stderr, "Cannot start skerry.exe, which belongs beside skerry.com: error %lu\n",
                     GetLastError());
        return 1;
    }
    // The game hears Ctrl+C itself, and this program stays until it has stopped.
    SetConsoleCtrlHandler(nullptr, TRUE);
    WaitForSingleObject(started.hProcess, INFINITE);
    DWORD status = 1;
    GetExitCodeProcess(started.hProcess, &status);
    return static_cast<int>(status);
}
