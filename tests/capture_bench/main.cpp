#include "shared/cli/command_line.hpp"
#include "shared/platform/directories.hpp"
#include "tests/capture_bench/figures.hpp"

#include <iostream>
#include <vector>

namespace {

using namespace skerry;

int run(cli::Command /*command*/, const std::vector<std::string>& arguments) {
    std::vector<std::string> words = arguments;
    const bool force = std::erase(words, "--force") > 0;
    const auto report =
        std::erase(words, "--hordes") > 0 ? capture_bench::report_hordes : capture_bench::report;
    if (words.size() != 1 || words.front().empty() || words.front().starts_with('-')) {
        std::cerr << "Usage: skerry-capture-bench DIR [--hordes] [--force]\n"
                     "Records an hour of four bots into DIR, and times writing, verifying and seeking.\n"
                     "With --hordes it records hordes of 10,000 to 131,072 instead.\n"
                     "With --force it replaces the captures of an earlier run.\n";
        return core::exit_status::bad_input;
    }
    const Result<std::filesystem::path> dir = platform::user_path(words.front());
    if (const Result<Done> done = dir ? report(*dir, force) : dir.error(); !done) {
        std::cerr << "skerry-capture-bench: " << done.error().message << '\n';
        return core::exit_status::bad_input;
    }
    return core::exit_status::fine;
}

} // namespace

int main(int argc, char** argv) {
    return cli::run({.name = "skerry-capture-bench", .body = run}, argc, argv);
}
