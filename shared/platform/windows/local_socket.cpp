#include "shared/platform/local_socket.hpp"

#include "shared/platform/windows/win32.hpp"

#include <fmt/core.h>

#include <array>
#include <random>
#include <thread>

// The socket is a named pipe that only its owner may open, and never from another machine. Its name is
// random, so that nobody can take it first, and stands in a private file: "skerry-pipe-1 NAME". A pipe cannot
// be half closed, so a request is one message.

namespace skerry::platform {
namespace {

using Progress = LocalConnection::Progress;

constexpr std::string_view pipe_file_label = "skerry-pipe-1";
constexpr DWORD pipe_buffer_size = 65536;

std::wstring pipe_path(const std::string& name) {
    return LR"(\\.\pipe\skerry-)" + win32::widen(name);
}

/// One end of a pipe, on which one operation at a time runs in the background.
class Pipe {
public:
    explicit Pipe(win32::Handle handle) : handle_(std::move(handle)) {}
    ~Pipe() {
        // The system writes to `operation_` and the buffer until the operation has ended.
        if (DWORD ignored = 0; running_) {
            CancelIoEx(handle_.get(), &operation_);
            GetOverlappedResult(handle_.get(), &operation_, &ignored, TRUE);
        }
    }
    Pipe(const Pipe&) = delete;
    Pipe& operator=(const Pipe&) = delete;

    /// Each of these starts its operation unless that is running, and waits for it for no longer than `wait`.
    /// It returns ERROR_IO_PENDING if the operation is still running, and otherwise how it ended.
    DWORD await_client() {
        return advance({}, [&] { return ConnectNamedPipe(handle_.get(), &operation_); });
    }
    DWORD read(std::size_t most, Milliseconds wait = {}) {
        return advance(wait, [&] {
            buffer_.resize(most);
            return ReadFile(handle_.get(), buffer_.data(), static_cast<DWORD>(most), nullptr, &operation_);
        });
    }
    DWORD write(std::string_view text, Milliseconds wait = {}) {
        return advance(wait, [&] {
            buffer_ = text;
            return WriteFile(handle_.get(), buffer_.data(), static_cast<DWORD>(text.size()), nullptr,
                             &operation_);
        });
    }

    std::string_view last_read() const { return {buffer_.data(), transferred_}; }
    bool is_connected() const {
        return PeekNamedPipe(handle_.get(), nullptr, 0, nullptr, nullptr, nullptr) != 0;
    }
    void never_close() { handle_.release(); }

private:
    template <typename Start>
    DWORD advance(Milliseconds wait, Start start) {
        if (!running_) {
            operation_ = {.hEvent = ended_.get()};
            transferred_ = 0;
            const DWORD status = start() != 0 ? ERROR_SUCCESS : GetLastError();
            if (status != ERROR_SUCCESS && status != ERROR_IO_PENDING) {
                return status;
            }
        }
        running_ = WaitForSingleObject(ended_.get(), static_cast<DWORD>(wait.count())) == WAIT_TIMEOUT;
        if (running_) {
            return ERROR_IO_PENDING;
        }
        return GetOverlappedResult(handle_.get(), &operation_, &transferred_, FALSE) != 0 ? ERROR_SUCCESS
                                                                                          : GetLastError();
    }

    win32::Handle handle_;
    win32::Handle ended_{CreateEventW(nullptr, TRUE, FALSE, nullptr)};
    OVERLAPPED operation_{};
    bool running_ = false;
    std::string buffer_;
    DWORD transferred_ = 0;
};

/// Each client of a pipe needs an instance of its own.
Result<std::unique_ptr<Pipe>, std::error_code> new_pipe_instance(const std::string& name, DWORD flags) {
    win32::OwnerOnly security;
    const std::wstring path = pipe_path(name);
    win32::Handle handle(CreateNamedPipeW(
        path.c_str(), PIPE_ACCESS_DUPLEX | FILE_FLAG_OVERLAPPED | flags,
        PIPE_TYPE_MESSAGE | PIPE_READMODE_MESSAGE | PIPE_REJECT_REMOTE_CLIENTS, PIPE_UNLIMITED_INSTANCES,
        pipe_buffer_size, pipe_buffer_size, 0, security.attributes()));
    if (!handle) {
        return win32::last_error();
    }
    return std::make_unique<Pipe>(std::move(handle));
}

Progress progress_of(DWORD status) {
    if (status == ERROR_IO_PENDING) {
        return Progress::waiting;
    }
    return status == ERROR_SUCCESS ? Progress::done : Progress::failed;
}

class PipeConnection final : public LocalConnection {
public:
    explicit PipeConnection(std::unique_ptr<Pipe> pipe) : pipe_(std::move(pipe)) {}

    Progress receive(std::string& request, std::size_t limit) override {
        // A longer message ends the read with ERROR_MORE_DATA.
        const Progress progress = progress_of(pipe_->read(limit));
        if (progress != Progress::done) {
            return progress;
        }
        request = pipe_->last_read();
        return pipe_->is_connected() ? Progress::done : Progress::failed;
    }
    Progress send(std::string_view reply) override { return progress_of(pipe_->write(reply)); }
    void keep_open_until_exit() override { pipe_->never_close(); }

private:
    std::unique_ptr<Pipe> pipe_;
};

class PipeListener final : public LocalListener {
public:
    PipeListener(std::string name, std::unique_ptr<Pipe> first)
        : name_(std::move(name)), listening_(std::move(first)) {}

    std::unique_ptr<LocalConnection> accept() override {
        // Any other status means that a client has come, though it may have gone again.
        if (listening_->await_client() == ERROR_IO_PENDING) {
            return nullptr;
        }
        // The next instance is made first, because a pipe that has none loses its name.
        auto next = new_pipe_instance(name_, 0);
        return next ? std::make_unique<PipeConnection>(std::exchange(listening_, std::move(*next))) : nullptr;
    }

private:
    std::string name_;
    std::unique_ptr<Pipe> listening_;
};

class PipeClient final : public LocalClient {
public:
    PipeClient(win32::Handle handle, Milliseconds patience) : pipe_(std::move(handle)), patience_(patience) {}

    Result<std::string, std::error_code> ask(std::string_view request) override {
        std::string reply;
        DWORD status = pipe_.write(request, patience_);
        while (status == ERROR_SUCCESS) {
            status = pipe_.read(pipe_buffer_size, patience_);
            reply += pipe_.last_read();
        }
        if (status == ERROR_BROKEN_PIPE) {
            return reply;
        }
        return status == ERROR_IO_PENDING ? std::make_error_code(std::errc::timed_out)
                                          : win32::error_of(status);
    }

private:
    Pipe pipe_;
    Milliseconds patience_;
};

Result<std::string, std::error_code> pipe_named_in(const std::filesystem::path& file) {
    const auto opened = win32::open_privately(file, GENERIC_READ, win32::share_all, OPEN_EXISTING);
    if (!opened) {
        return opened.error();
    }
    std::array<char, 128> bytes{};
    DWORD size = 0;
    ReadFile(opened->get(), bytes.data(), static_cast<DWORD>(bytes.size()), &size, nullptr);
    const std::string line(bytes.data(), size);
    const std::string start = fmt::format("{} ", pipe_file_label);
    const std::size_t end = line.find_first_not_of("0123456789abcdef", start.size());
    if (!line.starts_with(start) || end == std::string::npos || line[end] != '\n') {
        return std::make_error_code(std::errc::no_such_file_or_directory);
    }
    return line.substr(start.size(), end - start.size());
}

} // namespace

Result<std::unique_ptr<LocalListener>, std::error_code>
LocalListener::open(const std::filesystem::path& file) {
    std::random_device entropy;
    std::string name = fmt::format("{:08x}{:08x}{:08x}{:08x}", entropy(), entropy(), entropy(), entropy());
    auto first = new_pipe_instance(name, FILE_FLAG_FIRST_PIPE_INSTANCE);
    if (!first) {
        return first.error();
    }
    const auto made = win32::open_privately(file, GENERIC_WRITE, win32::share_all, CREATE_NEW);
    if (const std::error_code error =
            made ? win32::write_all(made->get(), fmt::format("{} {}\n", pipe_file_label, name))
                 : made.error()) {
        return error;
    }
    return {std::make_unique<PipeListener>(std::move(name), std::move(*first))};
}

Result<std::unique_ptr<LocalClient>, std::error_code> LocalClient::connect(const std::filesystem::path& file,
                                                                           Milliseconds patience) {
    const auto name = pipe_named_in(file);
    if (!name) {
        return name.error();
    }
    const std::wstring path = pipe_path(*name);
    // The pipe is busy from when one client connects until the server next accepts.
    for (const core::Time deadline = Clock::now() + patience; Clock::now() < deadline;) {
        // The last two flags keep whoever has made the pipe from acting as this user.
        win32::Handle pipe(CreateFileW(path.c_str(), GENERIC_READ | GENERIC_WRITE, 0, nullptr, OPEN_EXISTING,
                                       FILE_FLAG_OVERLAPPED | SECURITY_SQOS_PRESENT | SECURITY_IDENTIFICATION,
                                       nullptr));
        if (!pipe && GetLastError() != ERROR_PIPE_BUSY) {
            return win32::last_error();
        }
        // Any user can list the names of pipes, and can take the one that a killed server had.
        if (pipe && !win32::is_owned_by_user(pipe.get())) {
            return std::make_error_code(std::errc::permission_denied);
        }
        if (pipe) {
            return {std::make_unique<PipeClient>(std::move(pipe), patience)};
        }
        std::this_thread::sleep_for(Milliseconds(10));
    }
    return std::make_error_code(std::errc::timed_out);
}

} // namespace skerry::platform
