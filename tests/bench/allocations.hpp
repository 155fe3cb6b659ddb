#pragma once

#include <cstdint>

namespace skerry::bench {

/// How often this thread has called `operator new`. A program that calls this has the counting one.
std::uint64_t allocations();

} // namespace skerry::bench
