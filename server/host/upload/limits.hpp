#pragma once

#include <cstdint>
#include <optional>

namespace skerry::host {

/// A rate in kbit/s, or nothing for no limit.
using UploadLimit = std::optional<std::uint32_t>;

/// The longest message must fit into a second beside the pages, and under a lower limit it would not.
constexpr std::uint32_t least_upload_limit = 256;

struct UploadLimits {
    UploadLimit per_player = 512;
    UploadLimit total;
};

} // namespace skerry::host
