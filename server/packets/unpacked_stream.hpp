#pragma once

#include "shared/core/result.hpp"

#include <cstdio>
#include <memory>

namespace skerry::packets {

using Stream = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

/// The bytes of a seekable stream, decompressed as they are read if they are gzipped. Damage shows as a
/// failed read. The error names any other compression.
Result<Stream> unpacked(Stream stored);

} // namespace skerry::packets
