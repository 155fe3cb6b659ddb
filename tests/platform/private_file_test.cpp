#include "shared/platform/private_file.hpp"
#include "tests/support/files.hpp"

#include <doctest/doctest.h>
#include <unistd.h>

namespace skerry::platform {
namespace {

TEST_CASE("replacing a file writes through no link, and leaves no draft") {
    const test::TempDir dir;
    test::write_file(dir / "bystander", "untouched");
    std::filesystem::create_symlink(dir / "bystander", dir / "file");
    std::filesystem::create_symlink(dir / "bystander", dir / ("file." + std::to_string(getpid()) + ".draft"));

    REQUIRE(replace_privately(dir / "file", "new"));
    CHECK(test::read_file(dir / "file") == "new");
    CHECK(test::read_file(dir / "bystander") == "untouched");
    CHECK(std::distance(std::filesystem::directory_iterator(dir.path()), {}) == 2);
}

} // namespace
} // namespace skerry::platform
