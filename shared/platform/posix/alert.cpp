#include "shared/platform/alert.hpp"

#include <cstdio>

namespace skerry::platform {

void alert(const std::string& message) {
    std::fputs((message + '\n').c_str(), stderr);
}

} // namespace skerry::platform
