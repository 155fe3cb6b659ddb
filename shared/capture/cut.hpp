#pragma once

#include "shared/capture/reader.hpp"
#include "shared/platform/output_file.hpp"

#include <optional>

namespace skerry::capture {

struct Clip {
    Time from{};
    Time to{};
    bool anonymous = false; ///< Leaves out all chat and the date, and calls players by their seats.
};

/// Writes part of a capture as one of its own, for watching: it cannot be simulated again.
Result<Done> cut(Reader& source, const Clip& clip, const std::filesystem::path& output,
                 const platform::OutputRules& rules = {});

/// Removes from a server message all that tells who played. Gives nothing if it must be left out.
std::optional<Bytes> anonymous_message(ByteView bytes);

/// Clears the date and the session, which would tie a capture to its server's other captures.
Header anonymous_header(Header header);

} // namespace skerry::capture
