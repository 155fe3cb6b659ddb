#pragma once

namespace skerry::core {

[[noreturn]] void invariant_broken(const char* condition, const char* file, int line);

} // namespace skerry::core

/// Stays on in every build: a world that has broken an invariant must not be played on or saved.
#define SKERRY_ASSERT(condition)                                                                             \
    ((condition) ? static_cast<void>(0) : ::skerry::core::invariant_broken(#condition, __FILE__, __LINE__))
