#pragma once

#include "tests/support/files.hpp"

#include <fstream>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace skerry::test {

/// Polls until the condition holds. The limit only turns a hang into a failure, so it is generous.
bool eventually(const std::function<bool()>& condition, int limit_seconds = 60);

/// A child process with no standard input and a home folder of its own. It is killed at the end of its
/// scope, or if the test dies.
class Process {
public:
    /// Each of `environment` is "NAME=value", or "NAME" to remove one.
    explicit Process(const std::vector<std::string>& command,
                     const std::vector<std::string>& environment = {});
    ~Process();
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;

    int id() const { return id_; }
    bool running();
    void signal(int number);
    /// Waits, and returns the exit status or 128 plus the signal. It throws if the process outlives the
    /// limit.
    int wait(int limit_seconds = 120);

    /// These return what the process has printed so far.
    std::string out() const;
    std::string err() const;
    /// Waits for a whole line of standard output that starts with `prefix`, and gives the rest of it.
    std::string line_after(std::string_view prefix);

private:
    TempDir dir_;
    int id_ = 0;
    std::optional<int> status_;
};

struct Finished {
    int status = 0;
    std::string out;
    std::string err;
};

Finished run(const std::vector<std::string>& command, const std::vector<std::string>& environment = {});

inline bool contains(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}

/// Returns what the process list shows of a process and of all that it has started.
inline std::string command_lines_under(int id) {
    const std::filesystem::path entry = "/proc/" + std::to_string(id);
    std::string lines = read_file(entry / "cmdline") + "\n";
    std::ifstream children(entry / "task" / std::to_string(id) / "children");
    for (int child = 0; children >> child;) {
        lines += command_lines_under(child);
    }
    return lines;
}

} // namespace skerry::test
