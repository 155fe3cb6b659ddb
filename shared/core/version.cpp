#include "shared/core/version.hpp"

namespace skerry::core {

std::string_view release_version() {
    return SKERRY_RELEASE;
}

} // namespace skerry::core
