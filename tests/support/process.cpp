#include "tests/support/process.hpp"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <stdexcept>

namespace skerry::test {
namespace {

std::vector<std::string> child_environment(const TempDir& home, const std::vector<std::string>& changes) {
    std::vector<std::string> variables;
    for (char* const* variable = environ; *variable != nullptr; ++variable) {
        const std::string_view text = *variable;
        if (!text.starts_with("HOME=") && !text.starts_with("XDG_") && !text.starts_with("SKERRY_")) {
            variables.emplace_back(text);
        }
    }
    variables.push_back("HOME=" + home.path().string());
    for (const std::string& change : changes) {
        const std::string name = change.substr(0, change.find('=')) + "=";
        std::erase_if(variables, [&](const std::string& variable) { return variable.starts_with(name); });
        if (contains(change, "=")) {
            variables.push_back(change);
        }
    }
    return variables;
}

std::vector<char*> pointers_to(std::vector<std::string>& words) {
    std::vector<char*> pointers;
    pointers.reserve(words.size() + 1);
    for (std::string& word : words) {
        pointers.push_back(word.data());
    }
    pointers.push_back(nullptr);
    return pointers;
}

} // namespace

Process::Process(const std::vector<std::string>& command, const std::vector<std::string>& environment) {
    std::vector<std::string> words = command;
    std::vector<std::string> variables = child_environment(dir_, environment);
    const std::vector<char*> word_pointers = pointers_to(words);
    const std::vector<char*> variable_pointers = pointers_to(variables);
    const std::string out_path = dir_ / "out";
    const std::string err_path = dir_ / "err";
    write_file(out_path, "");
    write_file(err_path, "");
    id_ = fork();
    if (id_ < 0) {
        throw std::runtime_error("cannot start " + command.front());
    }
    if (id_ == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
        dup2(open(out_path.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC), STDOUT_FILENO);
        dup2(open(err_path.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC), STDERR_FILENO);
        execvpe(word_pointers[0], word_pointers.data(), variable_pointers.data());
        _exit(127);
    }
}

Process::~Process() {
    if (running()) {
        kill(id_, SIGKILL);
        waitpid(id_, nullptr, 0);
    }
}

bool Process::running() {
    int status = 0;
    if (!status_ && waitpid(id_, &status, WNOHANG) == id_) {
        status_ = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    }
    return !status_;
}

void Process::signal(int number) {
    if (running()) {
        kill(id_, number);
    }
}

int Process::wait(int limit_seconds) {
    if (!eventually([&] { return !running(); }, limit_seconds)) {
        throw std::runtime_error("the process did not end; it said:\n" + err());
    }
    return *status_;
}

std::string Process::out() const {
    return read_file(dir_ / "out");
}

std::string Process::err() const {
    return read_file(dir_ / "err");
}

std::string Process::line_after(std::string_view prefix) {
    const std::string marker = "\n" + std::string(prefix);
    std::optional<std::string> rest;
    eventually([&] {
        const bool ended = !running();
        const std::string text = "\n" + out();
        const std::size_t start = text.find(marker);
        const std::size_t end = start == std::string::npos ? start : text.find('\n', start + marker.size());
        if (end != std::string::npos) {
            rest = text.substr(start + marker.size(), end - start - marker.size());
        }
        return rest || ended;
    });
    if (!rest) {
        throw std::runtime_error("no line starts with \"" + std::string(prefix) + "\"; it said:\n" + out() +
                                 err());
    }
    return *rest;
}

Finished run(const std::vector<std::string>& command, const std::vector<std::string>& environment) {
    Process process(command, environment);
    const int status = process.wait();
    return {status, process.out(), process.err()};
}

} // namespace skerry::test
