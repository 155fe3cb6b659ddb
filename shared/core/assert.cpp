#include "shared/core/assert.hpp"

#include <cstdio>
#include <cstdlib>

namespace skerry::core {

void invariant_broken(const char* condition, const char* file, int line) {
    std::fprintf(stderr, "%s:%d: broken invariant: %s\n", file, line, condition);
    std::abort();
}

} // namespace skerry::core
