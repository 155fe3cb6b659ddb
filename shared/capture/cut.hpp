#pragma once

#include "shared/capture/reader.hpp"
#include "shared/capture/writer.hpp"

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

/// Copies ticks from one capture to another. It codes them afresh, so the copy can start at any tick, and
/// holds no bytes that were not understood.
class TickCopier {
public:
    /// Give this every record of the source in order, whether or not it is to be copied. It says whether the
    /// record was a tick that `write` can copy. A tick that cannot be read is an error, which a later key
    /// tick recovers from.
    Result<bool> follow(const Record& record);
    /// Writes the latest tick, with or without its events.
    void write(Writer& writer, Time time, bool with_events = true);

    const StateTracker& tracker() const { return tracker_; }

private:
    StateTracker tracker_;
    TickEncoder encoder_;
    std::vector<world::Event> events_;
};

/// Reads the clip as a copier would, so that a fault is found before any output is touched.
Result<Done> check_clip(Reader& source, const Clip& clip);

/// Removes from a server message all that tells who played. Gives nothing if it must be left out.
std::optional<Bytes> anonymous_message(ByteView bytes);

/// Clears the date and the session, which would tie a capture to its server's other captures.
Header anonymous_header(Header header);

} // namespace skerry::capture
