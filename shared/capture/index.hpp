#pragma once

#include "shared/capture/chunk_file.hpp"
#include "shared/capture/codec.hpp"

namespace skerry::capture {

/// The one that a finished file ends with. Absent if there is none, or it is damaged.
std::optional<Index> stored_index(ChunkSource& source);

/// From the heads of the chunks, and the records since the last keyframe. It goes as far as the file is
/// whole.
Index rebuilt_index(ChunkSource& source);

} // namespace skerry::capture
