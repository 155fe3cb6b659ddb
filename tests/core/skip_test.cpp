#include "tests/support/process.hpp"
#include "tests/support/skip.hpp"

#include <doctest/doctest.h>

namespace skerry::test {
namespace {

// The test below runs these, and nothing else does.
TEST_CASE("specimen that cannot run" * doctest::skip()) {
    skip("it is a specimen");
}

TEST_CASE("specimen that fails" * doctest::skip()) {
    FAIL("it is a specimen");
}

TEST_CASE("a test that cannot run is reported as skipped, and hides no failure") {
    const std::string self = std::filesystem::read_symlink("/proc/self/exe");
    const Finished skipped = run({self, "--no-skip", "--test-case=specimen that cannot run"});
    CHECK(skipped.status == skipped_status);
    CHECK(contains(skipped.out, "SKIPPED \"specimen that cannot run\": it is a specimen"));
    CHECK(run({self, "--no-skip", "--test-case=specimen*"}).status == 1);
}

} // namespace
} // namespace skerry::test
