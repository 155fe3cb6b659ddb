#include "shared/platform/process.hpp"

#include "shared/platform/windows/win32.hpp"

#include <fcntl.h>
#include <io.h>
#include <lmcons.h>
#include <mmsystem.h>

#include <array>
#include <cstdio>
#include <cstdlib>
#include <future>
#include <thread>

namespace skerry::platform {
namespace {

bool is_connected(int descriptor) {
    HANDLE stream = win32::handle_of(descriptor);
    return stream != INVALID_HANDLE_VALUE && GetFileType(stream) != FILE_TYPE_UNKNOWN;
}

/// A console is opened both ways, because otherwise it cannot be asked whether it is one.
void reopen(std::FILE* stream, int descriptor, const char* device) {
#ifdef _UCRT
    if (std::freopen(device, "r+b", stream) != nullptr) {
        _dup2(_fileno(stream), descriptor);
    }
#else
    // The older C library cannot be relied on to reopen a stream that never had a descriptor.
    if (const int opened = _open(device, _O_RDWR | _O_BINARY); opened >= 0 && opened != descriptor) {
        _dup2(opened, descriptor);
        _close(opened);
    }
    stream->_file = descriptor;
#endif
}

/// Points each standard stream that leads nowhere at a device.
void open_closed_streams(const char* input, const char* output) {
    for (const auto& [descriptor, stream] :
         {std::pair(standard_input, stdin), std::pair(standard_output, stdout),
          std::pair(standard_error, stderr)}) {
        if (!is_connected(descriptor)) {
            reopen(stream, descriptor, descriptor == standard_input ? input : output);
        }
    }
}

void use_utf8_on_the_console() {
    // The console outlives this program, so it gets its own code pages back.
    static const UINT input_page = GetConsoleCP();
    static const UINT output_page = GetConsoleOutputCP();
    SetConsoleCP(CP_UTF8);
    SetConsoleOutputCP(CP_UTF8);
    std::atexit([] {
        SetConsoleCP(input_page);
        SetConsoleOutputCP(output_page);
    });
}

/// A wait otherwise ends on a beat of 15.6 ms, which is half of a tick.
void sharpen_timers() {
    timeBeginPeriod(1);
    // Windows 11 ignores that request from a program with no visible window, unless this policy is turned
    // off. MinGW-w64 10 does not declare it, and older systems refuse it harmlessly.
    struct PowerThrottling {
        ULONG version = 1;
        ULONG controlled = 4; ///< PROCESS_POWER_THROTTLING_IGNORE_TIMER_RESOLUTION
        ULONG enabled = 0;
    } policy;
    constexpr int power_throttling = 4;
    using SetInformation = BOOL(WINAPI*)(HANDLE, int, void*, DWORD);
    if (const FARPROC found = GetProcAddress(GetModuleHandleW(L"kernel32.dll"), "SetProcessInformation")) {
        reinterpret_cast<SetInformation>(reinterpret_cast<void (*)()>(found))(
            GetCurrentProcess(), power_throttling, &policy, sizeof policy);
    }
}

} // namespace

void prepare_process() {
    // A windowed program has no console of its own, but it can print to the one that it was started from.
    if (AttachConsole(ATTACH_PARENT_PROCESS) != 0) {
        open_closed_streams(standard_input_path, standard_output_path);
    }
    fill_closed_standard_streams();
    // In text mode the C library would change the line ends in a backup, and stop reading at a Ctrl+Z.
    _fmode = _O_BINARY;
    for (const int descriptor : {standard_input, standard_output, standard_error}) {
        _setmode(descriptor, _O_BINARY);
    }
    std::setvbuf(stderr, nullptr, _IONBF, 0);
    use_utf8_on_the_console();
    sharpen_timers();
    win32::start_winsock();
}

Environment environment() {
    Environment variables;
    wchar_t* const block = GetEnvironmentStringsW();
    for (const wchar_t* entry = block; entry != nullptr && *entry != 0; entry += std::wcslen(entry) + 1) {
        const std::wstring_view text = entry;
        // Entries that start with "=" hold each drive's working directory.
        if (const std::size_t equals = text.find(L'='); equals != 0 && equals != std::wstring_view::npos) {
            std::wstring name(text.substr(0, equals));
            CharUpperW(name.data());
            variables.emplace(win32::narrow(name), win32::narrow(text.substr(equals + 1)));
        }
    }
    FreeEnvironmentStringsW(block);
    if (const auto profile = variables.find("USERPROFILE"); profile != variables.end()) {
        variables.insert_or_assign("HOME", profile->second);
    }
    return variables;
}

// Our container image and our service are for Linux.
bool looks_like_a_container(const Environment& /*variables*/) {
    return false;
}

bool is_service() {
    return false;
}

bool parent_is_service() {
    return false;
}

bool goes_to_a_log(int /*descriptor*/) {
    return false;
}

int process_id() {
    return static_cast<int>(GetCurrentProcessId());
}

std::uint32_t user_id() {
    const std::wstring& sid = win32::user_sid();
    return static_cast<std::uint32_t>(std::stoul(sid.substr(sid.rfind(L'-') + 1)));
}

std::vector<std::string> account_names() {
    std::vector<std::string> names{variable("USERNAME")};
    std::array<wchar_t, UNLEN + 1> name{};
    if (auto size = static_cast<DWORD>(name.size()); GetUserNameW(name.data(), &size) != 0) {
        names.push_back(win32::narrow(name.data()));
    }
    std::erase(names, "");
    return names;
}

std::tm local_time(std::time_t time) {
    // Windows refuses a time before 1970, and then leaves fields that cannot be formatted.
    std::tm parts{};
    return localtime_s(&parts, &time) == 0 ? parts : std::tm{.tm_mday = 1, .tm_year = 70};
}

std::string shell_word(const std::string& text) {
    const auto plain = [](unsigned char letter) {
        return std::isalnum(letter) != 0 ||
               std::string_view("\\/._-+:").find(static_cast<char>(letter)) != std::string_view::npos;
    };
    if (!text.empty() && std::ranges::all_of(text, plain)) {
        return text;
    }
    // A program splits its own command line, and takes backslashes as escapes only before a quote.
    std::string quoted = "\"";
    std::size_t backslashes = 0;
    for (const char letter : text) {
        quoted.append(letter == '"' ? backslashes + 1 : 0, '\\');
        quoted += letter;
        backslashes = letter == '\\' ? backslashes + 1 : 0;
    }
    return quoted.append(backslashes, '\\') + '"';
}

// On Windows such writes fail without a signal.
void survive_file_size_limit() {}
void survive_closed_pipes() {}

OutputKind standard_output_kind() {
    return is_terminal(standard_output) ? OutputKind::terminal : OutputKind::other;
}

bool is_terminal(int descriptor) {
    // The C library's isatty is also true of the null device.
    DWORD mode = 0;
    return GetConsoleMode(win32::handle_of(descriptor), &mode) != 0;
}

void fill_closed_standard_streams() {
    open_closed_streams(null_device_path, null_device_path);
}

bool standard_input_has_closed() {
    HANDLE input = win32::handle_of(standard_input);
    std::array<char, 256> discarded{};
    auto size = static_cast<DWORD>(discarded.size());
    if (is_terminal(standard_input)) {
        return false;
    }
    if (DWORD waiting = 0; GetFileType(input) == FILE_TYPE_PIPE) {
        if (PeekNamedPipe(input, nullptr, 0, nullptr, &waiting, nullptr) == 0) {
            return GetLastError() == ERROR_BROKEN_PIPE;
        }
        size = std::min(size, waiting);
    }
    return size > 0 && (ReadFile(input, discarded.data(), size, &size, nullptr) == 0 || size == 0);
}

std::size_t write_until(int descriptor, std::string_view text, core::Time deadline) {
    // Nothing tells whether a write to a pipe or a console would wait, as it does while text is being
    // selected. So a thread does the writing, and more text is taken only once it has finished.
    static auto& last_writes = *new std::map<int, std::future<std::error_code>>;
    std::future<std::error_code>& last = last_writes[descriptor];
    if (text.empty() || (last.valid() && last.wait_until(deadline) != std::future_status::ready)) {
        return 0;
    }
    last = std::async(std::launch::async, [output = win32::handle_of(descriptor), copy = std::string(text)] {
        return win32::write_all(output, copy);
    });
    last.wait_until(deadline);
    return text.size();
}

} // namespace skerry::platform
