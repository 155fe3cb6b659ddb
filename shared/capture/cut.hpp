#pragma once

#include "shared/capture/reader.hpp"
#include "shared/core/output_file.hpp"

namespace skerry::capture {

struct Clip {
    Time from{};
    Time to{};
    bool anonymous = false; ///< Leaves out all chat and the date, and calls players by their seats.
};

/// Writes part of a capture as one of its own, for watching: it cannot be simulated again.
Result<Done> cut(Reader& source, const Clip& clip, const std::filesystem::path& output,
                 const core::OutputRules& rules = {});

} // namespace skerry::capture
