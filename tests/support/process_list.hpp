#pragma once

#include "tests/support/process.hpp"

#include <fstream>

namespace skerry::test {

/// What the process list shows of a process and of all that it has started.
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
