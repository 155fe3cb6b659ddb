#include "shared/platform/child_process.hpp"
#include "tests/support/process.hpp"

#include <doctest/doctest.h>
#include <unistd.h>

namespace skerry::test {
namespace {

using platform::ChildProcess;

int exit_status_of(ChildProcess& child) {
    REQUIRE(eventually([&] { return child.exit_status().has_value(); }));
    return *child.exit_status();
}

TEST_CASE("a child gets its arguments as they are, and its output and status are kept") {
    const auto child = ChildProcess::start(
        {"/bin/sh", "-c", R"(printf '[%s]' "$@"; printf oops >&2; exit 3)", "sh", "", "a \"b\""}, false);
    CHECK(exit_status_of(**child) == 3);
    CHECK((*child)->last_output() == R"([][a "b"])");
    CHECK((*child)->last_errors() == "oops");
    CHECK(exit_status_of(**ChildProcess::start({"/bin/sh", "-c", "kill -9 $$"}, false)) == 137);
}

TEST_CASE("a later child does not keep an earlier one's input open") {
    const TempDir dir;
    auto first = ChildProcess::start({"/bin/sh", "-c", R"(cat; : >"$0")", dir / "ended by itself"}, false);
    const auto second = ChildProcess::start({"/bin/cat"}, false);
    first->reset();
    CHECK(std::filesystem::exists(dir / "ended by itself"));
}

TEST_CASE("a program that cannot start says why, and leaves no process or descriptor behind") {
    const auto descriptors = [] {
        return std::distance(std::filesystem::directory_iterator("/proc/self/fd"), {});
    };
    const auto before = descriptors();
    const std::string processes = command_lines_under(getpid());
    CHECK(ChildProcess::start({"/no/such"}, false).error().message ==
          "Cannot start /no/such: No such file or directory");
    CHECK(descriptors() == before);
    CHECK(command_lines_under(getpid()) == processes);
}

} // namespace
} // namespace skerry::test
