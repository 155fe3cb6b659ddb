#pragma once

#include "shared/capture/capture.hpp"

#include <optional>

namespace skerry::capture {

/// A message from the server with nothing in it that tells who played. Absent if it must be left out.
std::optional<Bytes> anonymous_message(ByteView bytes);

/// With neither the date nor the session, which would tie it to its server's other captures.
Header anonymous_header(Header header);

} // namespace skerry::capture
