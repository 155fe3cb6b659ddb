#include "shared/platform/resources.hpp"
#include "tests/support/files.hpp"

#include <doctest/doctest.h>

#include <map>

namespace skerry::test {
namespace {

std::optional<std::size_t> quota_with(std::string_view groups,
                                      const std::map<std::string, std::string>& files) {
    const TempDir root;
    write_file(root / "proc/self/cgroup", groups);
    for (const auto& [name, text] : files) {
        write_file(root / "sys/fs/cgroup" / name, text);
    }
    return platform::processor_quota(root.path());
}

TEST_CASE("a container's quota of processor time is rounded up to whole processors") {
    CHECK(quota_with("0::/\n", {{"cpu.max", "150000 100000\n"}}) == 2);
    CHECK(quota_with("0::/\n", {{"cpu.max", "200000 100000\n"}}) == 2);
    CHECK(quota_with("0::/\n", {{"cpu.max", "1000 100000\n"}}) == 1);
    CHECK(quota_with("5:cpuset:/\n4:cpu,cpuacct:/docker/1f2e\n0::/\n",
                     {{"cpu/cpu.cfs_quota_us", "300000\n"}, {"cpu/cpu.cfs_period_us", "100000\n"}}) == 3);
}

TEST_CASE("the tightest quota holds, whichever group above the process has it") {
    CHECK(quota_with("0::/games.slice/skerry.service\n",
                     {{"games.slice/cpu.max", "200000 100000\n"},
                      {"games.slice/skerry.service/cpu.max", "400000 100000\n"},
                      {"other.slice/cpu.max", "100000 100000\n"}}) == 2);
}

TEST_CASE("there is no quota where none is set, or where the files make no sense") {
    CHECK_FALSE(quota_with("0::/\n", {{"cpu.max", "max 100000\n"}}));
    CHECK_FALSE(
        quota_with("1:cpu:/\n", {{"cpu/cpu.cfs_quota_us", "-1\n"}, {"cpu/cpu.cfs_period_us", "100000\n"}}));
    CHECK_FALSE(quota_with("0::/\n", {{"cpu.max", "100000 0\n"}}));
    CHECK_FALSE(quota_with("junk", {}));
}

} // namespace
} // namespace skerry::test
