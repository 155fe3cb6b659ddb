#pragma once

#include "shared/capture/reader.hpp"
#include "shared/core/output_file.hpp"

namespace skerry::record {

/// Copies a whole capture, of any kind and release, without what tells who played, where or when. The copy
/// plays as the original does, and is simulated again to the same hashes.
Result<Done> anonymise(capture::Reader& source, const std::filesystem::path& output,
                       const core::OutputRules& rules);

} // namespace skerry::record
