// The passes of together.hpp in vector code. Each lane holds one body of a block of consecutive ranks, and
// the loops run over the bodies near the block. So the code reads as the plain rule does, with masks in
// place of branches, and its result does not depend on the number of lanes.

#include "server/enemy/motion/lanes/targets.hpp"
#include "server/enemy/motion/together.hpp"

#include <bit>
#include <cstring>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "server/enemy/motion/lanes/lanes.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

// A processor with none of these takes the plain passes.
#if HWY_TARGET != HWY_SCALAR && HWY_TARGET != HWY_EMU128
HWY_BEFORE_NAMESPACE();
// These have no guards, since they are read once for each target. Each builds on those before it.
#include "server/enemy/motion/lanes/vectors.hpp"

#include "server/enemy/motion/lanes/block.hpp"

#include "server/enemy/motion/lanes/sweep.hpp"

#include "server/enemy/motion/lanes/steer.hpp"

#include "server/enemy/motion/lanes/contacts.hpp"

#include "server/enemy/motion/lanes/walk.hpp"

#include "server/enemy/motion/lanes/passes.hpp"
HWY_AFTER_NAMESPACE();
#endif

#if HWY_ONCE
namespace skerry::enemy::motion {

std::vector<Passes> vector_passes() {
    std::vector<Passes> found;
    const auto offer = [&](std::int64_t target, Passes passes) {
        if (processor_has(target) && passes.propose != nullptr) {
            found.push_back(passes);
        }
    };
    offer(HWY_AVX2, {"avx2", HWY_CHOOSE_AVX2(size_up), HWY_CHOOSE_AVX2(propose), HWY_CHOOSE_AVX2(give_way)});
    offer(HWY_SSE4, {"sse4", HWY_CHOOSE_SSE4(size_up), HWY_CHOOSE_SSE4(propose), HWY_CHOOSE_SSE4(give_way)});
    offer(HWY_NEON, {"neon", HWY_CHOOSE_NEON(size_up), HWY_CHOOSE_NEON(propose), HWY_CHOOSE_NEON(give_way)});
    return found;
}

} // namespace skerry::enemy::motion
#endif
