#include "shared/platform/files.hpp"
#include "shared/platform/process.hpp"
#include "shared/platform/windows/win32.hpp"

#include <atomic>
#include <csignal>
#include <fstream>
#include <iostream>
#include <span>
#include <thread>

// The tests start this program as a child. Its first argument says what it does.

namespace {

using namespace skerry;

std::atomic<bool> signalled = false;

void wait_for(const std::function<bool()>& condition) {
    while (!condition()) {
        std::this_thread::sleep_for(Milliseconds(3));
    }
}

/// No call sends this event, so this does what the system does: it runs the handlers on a new thread, and
/// ends the process when they return.
void close_console() {
    const FARPROC found = GetProcAddress(GetModuleHandleW(L"kernelbase.dll"), "CtrlRoutine");
    const auto deliver = reinterpret_cast<DWORD (*)(std::uintptr_t)>(reinterpret_cast<void (*)()>(found));
    std::thread([deliver] {
        deliver(CTRL_CLOSE_EVENT);
        ExitProcess(1);
    }).detach();
}

/// Tells this process's own window what the system tells every window when the user signs out.
void end_session() {
    std::thread([] {
        HWND window = nullptr;
        wait_for([&] {
            DWORD owner = 0;
            window = FindWindowExW(nullptr, window, L"SkerrySession", nullptr);
            return GetWindowThreadProcessId(window, &owner) != 0 && owner == GetCurrentProcessId();
        });
        SendMessageW(window, WM_ENDSESSION, TRUE, 0);
        ExitProcess(1);
    }).detach();
}

int act(const std::string& verb, std::span<char*> words) {
    if (verb == "echo") {
        for (const char* word : words) {
            std::cout << '[' << word << ']';
        }
        std::cerr << "two\nlines\n";
        return 3;
    }
    if (verb == "print") {
        return std::cout << "text" << std::flush && std::cerr << "text" ? 4 : 1;
    }
    if (verb == "hold") {
        const auto held = platform::lock(words[0], platform::Lock::lock_file);
        std::cout << (held ? "held" : "refused") << std::flush;
        wait_for(platform::standard_input_has_closed);
        std::ofstream(std::string(words[0]) + ".stopped") << "by itself";
        return 0;
    }
    for (const int number : platform::stop_signals()) {
        std::signal(number, [](int /*number*/) { signalled = true; });
    }
    if (verb == "interrupt") {
        // This process is alone on its console, so nobody else hears of it.
        GenerateConsoleCtrlEvent(CTRL_C_EVENT, 0);
    } else if (verb == "close") {
        close_console();
    } else {
        end_session();
    }
    wait_for([] { return signalled || platform::standard_input_has_closed(); });
    return signalled && platform::was_interrupted() ? 5 : 1;
}

} // namespace

// NOLINTNEXTLINE(bugprone-exception-escape): that would fail the test, as it should
int main(int argc, char** argv) {
    platform::prepare_process();
    return argc < 2 ? 2 : act(argv[1], std::span(argv, argc).subspan(2));
}
