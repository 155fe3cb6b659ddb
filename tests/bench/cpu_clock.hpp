#pragma once

#include <chrono>
#include <cstdint>
#include <ctime>

namespace skerry::bench {

/// The time that this thread has spent on a processor, which other work on the machine does not add to.
inline std::int64_t cpu_nanoseconds() {
    timespec now{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return now.tv_sec * 1'000'000'000 + now.tv_nsec;
}

inline std::int64_t elapsed_nanoseconds() {
    return std::chrono::nanoseconds(std::chrono::steady_clock::now().time_since_epoch()).count();
}

} // namespace skerry::bench
