#include "shared/platform/resources.hpp"

#include "shared/platform/windows/win32.hpp"

#include <algorithm>
#include <bit>
#include <thread>

namespace skerry::platform {

std::optional<std::size_t> processor_quota(const std::filesystem::path& /*root*/) {
    return std::nullopt;
}

std::size_t usable_processors() {
    DWORD_PTR allowed = 0;
    DWORD_PTR all = 0;
    // The mask is empty for a process that spans several groups of processors.
    const bool known = GetProcessAffinityMask(GetCurrentProcess(), &allowed, &all) != 0 && allowed != 0;
    return known ? static_cast<std::size_t>(std::popcount(allowed))
                 : std::max(std::thread::hardware_concurrency(), 1U);
}

void release_free_memory() {
    HeapCompact(GetProcessHeap(), 0);
}

} // namespace skerry::platform
