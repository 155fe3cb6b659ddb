#include "shared/platform/process.hpp"
#include "shared/platform/windows/win32.hpp"

#include <atomic>
#include <csignal>
#include <thread>

// Windows has several ways of asking a program to stop, and here they all become one signal.

namespace skerry::platform {
namespace {

std::atomic<bool> interrupted = false;
std::atomic<bool> raises_stop_signal = false;

void ask_to_stop() {
    // The C library forgets a signal's handler when it calls it, so a second signal might end the program.
    if (!interrupted.exchange(true) && raises_stop_signal) {
        std::raise(SIGTERM);
    }
}

/// Windows ends the process as soon as such a notice has been answered, and about 5 s later if it has not.
void stop_without_answering() {
    ask_to_stop();
    Sleep(INFINITE);
}

BOOL WINAPI on_console_event(DWORD event) {
    event == CTRL_C_EVENT || event == CTRL_BREAK_EVENT ? ask_to_stop() : stop_without_answering();
    return TRUE;
}

LRESULT CALLBACK on_window_message(HWND window, UINT message, WPARAM first, LPARAM second) {
    // WM_CLOSE is what taskkill sends, unless it is told to use force.
    if ((message == WM_ENDSESSION && first != FALSE) || message == WM_CLOSE) {
        stop_without_answering();
    }
    return DefWindowProcW(window, message, first, second);
}

/// A program that loads user32.dll hears of signing out and shutting down only through a window, which may be
/// hidden.
void await_end_of_session() {
    const WNDCLASSW kind{.lpfnWndProc = on_window_message,
                         .hInstance = GetModuleHandleW(nullptr),
                         .lpszClassName = L"SkerrySession"};
    if (RegisterClassW(&kind) == 0 || CreateWindowExW(0, kind.lpszClassName, L"Skerry", 0, 0, 0, 0, 0,
                                                      nullptr, nullptr, kind.hInstance, nullptr) == nullptr) {
        return;
    }
    for (MSG message{}; GetMessageW(&message, nullptr, 0, 0) > 0;) {
        DispatchMessageW(&message);
    }
}

} // namespace

std::vector<int> stop_signals() {
    raises_stop_signal = true;
    catch_interrupts();
    return {SIGTERM};
}

void catch_interrupts() {
    SetConsoleCtrlHandler(on_console_event, TRUE);
    std::thread(await_end_of_session).detach();
}

bool was_interrupted() {
    return interrupted;
}

} // namespace skerry::platform
