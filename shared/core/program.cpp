#include "shared/core/program.hpp"

#include "shared/core/errors.hpp"

#include <cstdio>
#include <cstdlib>

namespace skerry::core {

void invariant_broken(const char* condition, const char* file, int line) {
    std::fprintf(stderr, "%s:%d: broken invariant: %s\n", file, line, condition);
    std::abort();
}

std::string_view release_version() {
    return SKERRY_RELEASE;
}

} // namespace skerry::core
