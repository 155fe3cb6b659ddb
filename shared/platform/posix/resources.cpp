#include "shared/platform/resources.hpp"

#include <malloc.h>
#include <sched.h>

#include <algorithm>
#include <fstream>
#include <thread>

namespace skerry::platform {
namespace {

/// Version 2 of control groups has both numbers in one file, and "max" for no quota. Version 1 has a file for
/// each, and -1.
std::optional<std::size_t> quota_of_group(const std::filesystem::path& group) {
    std::int64_t quota = 0;
    std::int64_t period = 0;
    if (!(std::ifstream(group / "cpu.max") >> quota >> period)) {
        std::ifstream(group / "cpu.cfs_quota_us") >> quota;
        std::ifstream(group / "cpu.cfs_period_us") >> period;
    }
    return quota > 0 && period > 0 ? std::optional<std::size_t>((quota - 1) / period + 1) : std::nullopt;
}

} // namespace

std::optional<std::size_t> processor_quota(const std::filesystem::path& root) {
    std::optional<std::size_t> tightest;
    std::ifstream groups(root / "proc/self/cgroup");
    // A line is ID:CONTROLLERS:PATH, and that of version 2 names no controllers.
    for (std::string id, controllers, path; std::getline(groups, id, ':') &&
                                            std::getline(groups, controllers, ':') &&
                                            std::getline(groups, path);) {
        if (!controllers.empty() && ("," + controllers + ",").find(",cpu,") == std::string::npos) {
            continue;
        }
        const std::filesystem::path mount = root / "sys/fs/cgroup" / (controllers.empty() ? "" : "cpu");
        // A container may be told its group's full path, and yet have that group at the top of the mount.
        for (auto group = std::filesystem::path(path).relative_path();; group = group.parent_path()) {
            if (const std::optional<std::size_t> quota = quota_of_group(mount / group)) {
                tightest = std::min(*quota, tightest.value_or(*quota));
            }
            if (group.empty()) {
                break;
            }
        }
    }
    return tightest;
}

std::size_t usable_processors() {
    cpu_set_t allowed;
    const std::size_t count = sched_getaffinity(0, sizeof(allowed), &allowed) == 0
                                  ? static_cast<std::size_t>(CPU_COUNT(&allowed))
                                  : std::thread::hardware_concurrency();
    return std::max<std::size_t>(std::min(count, processor_quota().value_or(count)), 1);
}

void release_free_memory() {
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}

} // namespace skerry::platform
