#include "tests/support/process.hpp"

#include <doctest/doctest.h>

#include <algorithm>

namespace skerry::test {
namespace {

std::string output_of(const std::vector<std::string>& command) {
    const Finished finished = run(command);
    REQUIRE_MESSAGE(finished.status == 0, finished.out, finished.err);
    return finished.out + finished.err;
}

} // namespace

TEST_CASE("a program of under 100 lines, built against the installed library alone, fights two enemies") {
    const TempDir dir;
    std::filesystem::copy(source_dir() / "samples/duel", dir / "duel",
                          std::filesystem::copy_options::recursive);
    CHECK(std::ranges::count(read_file(dir / "duel/main.cpp"), '\n') < 100);

    output_of(
        {SKERRY_CMAKE, "--install", SKERRY_BUILD_TREE, "--prefix", dir / "prefix", "--component", "library"});
    output_of({SKERRY_CMAKE, "-S", dir / "duel", "-B", dir / "build", "-G", "Ninja",
               "-DCMAKE_PREFIX_PATH=" + (dir / "prefix").string(),
               std::string("-DCMAKE_CXX_COMPILER=") + SKERRY_COMPILER,
               std::string("-DCMAKE_EXE_LINKER_FLAGS=") + SKERRY_LINK_OPTIONS});
    CHECK_FALSE(contains(read_file(dir / "build/build.ninja"), source_dir().string() + "/"));
    output_of({SKERRY_CMAKE, "--build", dir / "build"});

    const std::string story = output_of({dir / "build/duel", dir / "duel/data"});
    for (const char* line :
         {"biter hits hero", "spitter hits hero", "hero hits biter", "biter dies", "spitter dies"}) {
        CHECK_MESSAGE(contains(story, line), story);
    }
    CHECK_FALSE(contains(story, "warning"));
}

} // namespace skerry::test
