#pragma once

#include <cstdint>

namespace skerry::bench {

/// How often this thread has called `operator new`. A program that calls this has the counting one.
std::uint64_t allocations();
/// How much it has asked for in all, whatever it has given back.
std::int64_t bytes_allocated();

} // namespace skerry::bench
