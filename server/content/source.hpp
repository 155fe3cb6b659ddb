#pragma once

#include <cstdint>
#include <string>

namespace skerry::content {

/// Where a value was written.
struct Source {
    std::string file; ///< Relative to its data directory: "enemies/ID.json".
    std::int32_t line = 0;

    std::string text() const { return file + ":" + std::to_string(line); }
};

} // namespace skerry::content
