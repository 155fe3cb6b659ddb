#include "tests/soak/soak.hpp"

#include <malloc.h>

#include <algorithm>
#include <thread>

#ifdef __has_feature
#if __has_feature(address_sanitizer)
#include <sanitizer/allocator_interface.h>
#define SKERRY_HEAP_IS_ASANS
#endif
#endif

namespace skerry::soak {
namespace {

std::size_t allocated_now() {
#ifdef SKERRY_HEAP_IS_ASANS
    return __sanitizer_get_current_allocated_bytes();
#else
    const auto heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
#endif
}

} // namespace

std::size_t heap_in_use() {
    constexpr int steady_readings = 20;
    std::size_t least = allocated_now();
    for (int steady = 0; steady < steady_readings; ++steady) {
        std::this_thread::sleep_for(std::chrono::milliseconds{10});
        if (const std::size_t now = allocated_now(); now < least) {
            least = now;
            steady = 0;
        }
    }
    return least;
}

} // namespace skerry::soak
