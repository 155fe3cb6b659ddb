#include "tests/lab/lab.hpp"

#include <doctest/doctest.h>

#include <sstream>

namespace skerry::test {
namespace {

/// The commands of a page, without those that open a window.
std::string commands_of_art_page(const std::string& page) {
    std::istringstream lines(read_file(source_dir() / "docs/designers" / page));
    std::string commands;
    std::size_t indent = std::string::npos;
    for (std::string line; std::getline(lines, line);) {
        if (contains(line, "```")) {
            indent = line.find("```sh");
        } else if (indent != std::string::npos && !contains(line, "skerry host") &&
                   !contains(line, "tiled mine")) {
            commands += line.substr(indent) + '\n';
        }
    }
    return commands;
}

TEST_CASE("the walk-throughs for Tiled and for sprite sheets work as typed, and their fight can be shared") {
    const TempDir dir;
    std::filesystem::create_directory(dir / "build");
    std::filesystem::create_directory_symlink(program("skerry-lab").parent_path(), dir / "build/bin");
    std::filesystem::create_directory_symlink(source_dir() / "data", dir / "data");
    const std::string script = commands_of_art_page("tiled.md") + commands_of_art_page("sprite-sheets.md");
    const Finished typed = run({"/bin/bash", "-ec", "cd \"$0\"\n" + script, dir.path()});
    CHECK_EQ(typed.err, "");
    REQUIRE_EQ(typed.status, 0);
    CHECK(contains(typed.out, "1 of 1 expectation held"));

    // The copy verifies only if its pictures and maps still load.
    run_lab({"sim", dir / "mine/scenarios/crab.json", "--data", dir / "mine", "--record", dir / "own.skcap"});
    run_lab({"anonymise", dir / "own.skcap", "--output", dir / "shared.skcap"});
    CHECK_EQ(run_lab({"verify", dir / "shared.skcap"}).status, 0);
    CHECK(contains(run_lab({"dump", dir / "own.skcap"}).out, "The shield is a guard"));
    CHECK_FALSE(contains(run_lab({"dump", dir / "shared.skcap"}).out, "The shield is a guard"));
}

} // namespace
} // namespace skerry::test
