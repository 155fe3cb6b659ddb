#include "shared/platform/process.hpp"

#include "shared/platform/files.hpp"

#include <fcntl.h>
#include <poll.h>
#include <pwd.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include <cctype>
#include <climits>
#include <csignal>

namespace skerry::platform {
namespace {

volatile std::sig_atomic_t interrupted = 0;

/// systemd names the stream that it gives a service. A desktop may connect a program without saying so.
bool is_journal(int descriptor) {
    const FileStamp stream = FileStamp::of(descriptor);
    sockaddr_un peer{};
    socklen_t size = sizeof peer - 1;
    return variable("JOURNAL_STREAM") == std::to_string(stream.device) + ":" + std::to_string(stream.inode) ||
           (getpeername(descriptor, reinterpret_cast<sockaddr*>(&peer), &size) == 0 &&
            peer.sun_family == AF_UNIX && std::string_view(peer.sun_path).ends_with("/journal/stdout"));
}

bool becomes_ready(int descriptor, short event, core::Time deadline = {}) {
    const auto wait =
        std::max(std::chrono::duration_cast<Milliseconds>(deadline - Clock::now()), Milliseconds{});
    pollfd request{descriptor, event, 0};
    return poll(&request, 1, static_cast<int>(wait.count())) > 0;
}

} // namespace

void prepare_process() {}

Environment environment() {
    Environment variables;
    for (char* const* entry = environ; *entry != nullptr; ++entry) {
        const std::string_view text = *entry;
        if (const std::size_t equals = text.find('='); equals != std::string_view::npos) {
            variables.emplace(text.substr(0, equals), text.substr(equals + 1));
        }
    }
    return variables;
}

bool looks_like_a_container(const Environment& variables) {
    return !variable("container", variables).empty() ||
           !variable("KUBERNETES_SERVICE_HOST", variables).empty() || FileStamp::of("/.dockerenv").exists() ||
           FileStamp::of("/run/.containerenv").exists();
}

bool is_service() {
    return variable("SYSTEMD_EXEC_PID") == std::to_string(getpid());
}

bool parent_is_service() {
    return variable("SYSTEMD_EXEC_PID") == std::to_string(getppid());
}

int process_id() {
    return getpid();
}

std::uint32_t user_id() {
    return geteuid();
}

std::vector<std::string> account_names() {
    std::vector<std::string> names{variable("USER"), variable("LOGNAME")};
    std::array<char, 4096> texts{};
    passwd entry{};
    passwd* found = nullptr;
    if (getpwuid_r(getuid(), &entry, texts.data(), texts.size(), &found) == 0 && found != nullptr) {
        names.emplace_back(found->pw_name);
    }
    std::erase(names, "");
    return names;
}

std::tm local_time(std::time_t time) {
    std::tm parts{};
    localtime_r(&time, &parts);
    return parts;
}

std::string shell_word(const std::string& text) {
    const auto plain = [](unsigned char letter) {
        return std::isalnum(letter) != 0 ||
               std::string_view("/._-+:").find(static_cast<char>(letter)) != std::string_view::npos;
    };
    std::string quoted = "'";
    for (const char letter : text) {
        quoted += letter == '\'' ? "'\\''" : std::string(1, letter);
    }
    return std::ranges::all_of(text, plain) ? text : quoted + "'";
}

void survive_file_size_limit() {
    std::signal(SIGXFSZ, SIG_IGN);
}

void survive_closed_pipes() {
    std::signal(SIGPIPE, SIG_IGN);
}

std::vector<int> stop_signals() {
    const bool under_nohup = std::signal(SIGHUP, SIG_IGN) == SIG_IGN;
    return under_nohup ? std::vector{SIGINT, SIGTERM} : std::vector{SIGINT, SIGTERM, SIGHUP};
}

void catch_interrupts() {
    for (const int number : {SIGINT, SIGTERM}) {
        std::signal(number, [](int /*number*/) { interrupted = 1; });
    }
}

bool was_interrupted() {
    return interrupted != 0;
}

OutputKind standard_output_kind() {
    if (is_terminal(standard_output)) {
        return OutputKind::terminal;
    }
    return is_journal(standard_output) ? OutputKind::journal : OutputKind::other;
}

bool is_terminal(int descriptor) {
    return isatty(descriptor) != 0;
}

bool goes_to_a_log(int descriptor) {
    // A container's engine logs the output of the container's first process.
    return is_journal(descriptor) || (looks_like_a_container(environment()) &&
                                      FileStamp::of(descriptor).same_file_as(FileStamp::of("/proc/1/fd/1")));
}

void fill_closed_standard_streams() {
    for (const int stream : {standard_input, standard_output, standard_error}) {
        if (fcntl(stream, F_GETFD) < 0) {
            open("/dev/null", O_RDWR);
        }
    }
}

bool standard_input_has_closed() {
    // Asio is not used for this, because it would make the descriptor non-blocking for all who share it.
    std::array<char, 256> discarded{};
    return becomes_ready(standard_input, POLLIN) &&
           read(standard_input, discarded.data(), discarded.size()) <= 0;
}

std::size_t write_until(int descriptor, std::string_view text, core::Time deadline) {
    std::size_t taken = 0;
    while (taken < text.size() && becomes_ready(descriptor, POLLOUT, deadline)) {
        // A pipe that takes anything takes PIPE_BUF bytes without blocking.
        const std::string_view piece = text.substr(taken, PIPE_BUF);
        const ssize_t written = write(descriptor, piece.data(), piece.size());
        if (written < 0 && (errno == EAGAIN || errno == EINTR)) {
            break;
        }
        taken = written > 0 ? taken + written : text.size();
    }
    return taken;
}

} // namespace skerry::platform
