#pragma once

#include "shared/capture/follower.hpp"

namespace skerry::capture {

/// Works out a capture's summary from its records: for the writer, and for the reader of a file that has no
/// index.
class Summariser {
public:
    void take(Time time, RecordKind kind, ByteView bytes);
    /// Notes that the game has got this far.
    void reach(Ticks tick);

    const Summary& summary() const { return summary_; }
    const Follower& follower() const { return follower_; }
    /// Changes whenever the follower's catalogue may have.
    std::uint64_t catalogue_changes() const { return catalogue_changes_; }

private:
    void note(const replica::ServerMessage& message);
    void note_players(const replica::Roster& roster);
    void note_marks(const replica::Page& page);

    Follower follower_;
    Summary summary_;
    bool begun_ = false;
    bool counting_ = false; ///< This connection has heard of a tick.
    std::uint64_t catalogue_changes_ = 0;
};

} // namespace skerry::capture
