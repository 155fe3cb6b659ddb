#include "shared/platform/child_process.hpp"

#include "shared/platform/output_tail.hpp"
#include "shared/platform/process.hpp"
#include "shared/platform/windows/win32.hpp"

#include <array>
#include <iostream>

namespace skerry::platform {
namespace {

void require(bool succeeded) {
    if (!succeeded) {
        throw std::system_error(win32::last_error());
    }
}

/// A pipe between this process and a child.
struct ChildPipe {
    explicit ChildPipe(bool child_reads) {
        HANDLE reading = nullptr;
        HANDLE writing = nullptr;
        require(CreatePipe(&reading, &writing, nullptr, 0) != 0);
        ours = win32::Handle(child_reads ? writing : reading);
        theirs = win32::Handle(child_reads ? reading : writing);
        require(SetHandleInformation(theirs.get(), HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT) != 0);
    }

    std::ptrdiff_t read(std::span<char> buffer) const {
        DWORD size = 0;
        return ReadFile(ours.get(), buffer.data(), static_cast<DWORD>(buffer.size()), &size, nullptr) != 0
                   ? size
                   : 0;
    }

    win32::Handle ours;
    win32::Handle theirs;
};

/// Starts a program that inherits its three standard streams and no other handle.
win32::Handle launch(const std::vector<std::string>& command, std::array<HANDLE, 3> streams) {
    std::wstring line;
    for (const std::string& word : command) {
        line += (line.empty() ? L"" : L" ") + win32::widen(shell_word(word));
    }
    SIZE_T size = 0;
    InitializeProcThreadAttributeList(nullptr, 1, 0, &size);
    std::vector<std::byte> room(size);
    STARTUPINFOEXW startup{.StartupInfo = {.cb = sizeof(STARTUPINFOEXW),
                                           .dwFlags = STARTF_USESTDHANDLES,
                                           .hStdInput = streams[0],
                                           .hStdOutput = streams[1],
                                           .hStdError = streams[2]},
                           .lpAttributeList = reinterpret_cast<LPPROC_THREAD_ATTRIBUTE_LIST>(room.data())};
    require(InitializeProcThreadAttributeList(startup.lpAttributeList, 1, 0, &size) != 0);
    const std::shared_ptr<void> list(startup.lpAttributeList, DeleteProcThreadAttributeList);
    require(UpdateProcThreadAttribute(startup.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST,
                                      static_cast<void*>(streams.data()), sizeof streams, nullptr,
                                      nullptr) != 0);
    // The child gets a console that has no window. It is in no job that would kill it with this process,
    // because it stops by itself when its input closes, and saves first.
    PROCESS_INFORMATION started{};
    const std::wstring program = win32::widen(command.front());
    require(CreateProcessW(program.c_str(), line.data(), nullptr, nullptr, TRUE,
                           CREATE_NO_WINDOW | EXTENDED_STARTUPINFO_PRESENT, nullptr, nullptr,
                           &startup.StartupInfo, &started) != 0);
    CloseHandle(started.hThread);
    return win32::Handle(started.hProcess);
}

class WindowsChild final : public ChildProcess {
public:
    WindowsChild(const std::vector<std::string>& command, bool relay_output)
        : process_(launch(command, {input_.theirs.get(), output_.theirs.get(), errors_.theirs.get()})) {
        // A pipe ends only when every copy of the other end has been closed.
        for (ChildPipe* const pipe : {&input_, &output_, &errors_}) {
            pipe->theirs = win32::Handle();
        }
        output_tail_.follow([this](std::span<char> buffer) { return output_.read(buffer); },
                            relay_output ? &std::cout : nullptr);
        errors_tail_.follow([this](std::span<char> buffer) { return errors_.read(buffer); }, &std::cerr);
    }

    ~WindowsChild() override {
        input_.ours = win32::Handle();
        if (!ends_within(time_to_stop)) {
            TerminateProcess(process_.get(), 1);
        }
    }

    std::string last_output() const override { return output_tail_.text(); }
    std::string last_errors() const override { return errors_tail_.text(); }

    std::optional<int> exit_status() override {
        DWORD status = 0;
        if (!output_tail_.ended() || !errors_tail_.ended() || !ends_within({}) ||
            GetExitCodeProcess(process_.get(), &status) == 0) {
            return std::nullopt;
        }
        return static_cast<int>(status);
    }

private:
    bool ends_within(Milliseconds limit) const {
        return WaitForSingleObject(process_.get(), static_cast<DWORD>(limit.count())) == WAIT_OBJECT_0;
    }

    ChildPipe input_{true};
    ChildPipe output_{false};
    ChildPipe errors_{false};
    win32::Handle process_;
    OutputTail output_tail_;
    OutputTail errors_tail_;
};

} // namespace

Result<std::unique_ptr<ChildProcess>> ChildProcess::start(std::vector<std::string> command,
                                                          bool relay_output) {
    try {
        return {std::make_unique<WindowsChild>(command, relay_output)};
    } catch (const std::system_error& error) {
        return Error{"Cannot start " + command.front() + ": " + error.code().message()};
    }
}

} // namespace skerry::platform
