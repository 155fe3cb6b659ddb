#pragma once

// Include this before Highway. Every target is compiled apart, so there are only these. Vectors of 512 bits
// would gain little, because a block of twice as many bodies has nearly twice as many neighbours.
#define HWY_DISABLED_TARGETS (~(HWY_AVX2 | HWY_SSE4 | HWY_NEON | HWY_EMU128 | HWY_SCALAR))

#include <hwy/targets.h>

namespace skerry::enemy::motion {

inline bool processor_has(std::int64_t target) {
    // Highway counts NEON as missing from a processor that has no AES, which nothing here uses.
    return ((hwy::SupportedTargets() | HWY_STATIC_TARGET) & target) != 0;
}

} // namespace skerry::enemy::motion
