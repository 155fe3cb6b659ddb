#include "shared/platform/output_file.hpp"
#include "tests/support/process.hpp"

#include <doctest/doctest.h>

namespace skerry::test {
namespace {

std::string refusal_of(const Result<Done>& written) {
    return written ? "" : written.error().message;
}

TEST_CASE("an output replaces a file, even an empty one or through a link, only with force") {
    const TempDir dir;
    CHECK(refusal_of(platform::write_output(dir / "out", "first", {})).empty());
    write_file(dir / "empty", "");
    std::filesystem::create_symlink(dir / "out", dir / "link");
    std::filesystem::create_symlink(dir / "nothing", dir / "dangling");
    for (const char* name : {"out", "empty", "link", "dangling"}) {
        CHECK(contains(refusal_of(platform::write_output(dir / name, "second", {})), "--force"));
    }
    CHECK(read_file(dir / "out") == "first");
    CHECK(refusal_of(platform::write_output(dir / "out", "2nd", {.force = true})).empty());
    CHECK(read_file(dir / "out") == "2nd");
}

TEST_CASE("not even force writes over an input, under any name") {
    const TempDir dir;
    write_file(dir / "data/in", "input");
    std::filesystem::create_symlink(dir / "data/in", dir / "soft");
    std::filesystem::create_hard_link(dir / "data/in", dir / "hard");
    for (const char* input : {"data/in", "soft", "data"}) {
        for (const char* name : {"data/in", "data/../data/./in", "soft", "hard"}) {
            CHECK(contains(refusal_of(platform::write_output(dir / name, "", {true, {dir / input}})),
                           "own input"));
        }
    }
    CHECK(read_file(dir / "data/in") == "input");
    CHECK(refusal_of(platform::write_output(dir / "data/new", "", {false, {dir / "data", ""}})).empty());
}

TEST_CASE("a device needs no force, and a write that fails says why") {
    const TempDir dir;
    CHECK(refusal_of(platform::write_output("/dev/null", "x", {})).empty());
    CHECK(contains(refusal_of(platform::write_output("/dev/full", "x", {})), "No space"));
    CHECK(contains(refusal_of(platform::write_output(dir / "no/folder", "x", {})), "No such"));
    CHECK(contains(refusal_of(platform::write_output(dir.path(), "x", {.force = true})), "directory"));
}

TEST_CASE("a name that the program chose is numbered until it is free") {
    const TempDir dir;
    for (const char* name : {"clip.skcap", "clip-2.skcap", "clip-3.skcap"}) {
        CHECK(*platform::claim_numbered_output(dir / "clip.skcap") == dir / name);
    }
}

} // namespace
} // namespace skerry::test
