#pragma once

#include <string_view>

namespace skerry::core {

/// The release number. The protocol, the data format and the save each have a version of their own.
std::string_view release_version();

} // namespace skerry::core
