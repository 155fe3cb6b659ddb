#pragma once

#include "shared/capture/reader.hpp"

namespace skerry::capture {

struct Clip {
    Time from{};
    Time to{};
    bool anonymous = false; ///< Leaves out all chat, and calls players by their seats.
};

/// Writes part of a capture as one of its own, for watching: it cannot be simulated again.
Result<Done> cut(Reader& source, const Clip& clip, const std::filesystem::path& output);

} // namespace skerry::capture
