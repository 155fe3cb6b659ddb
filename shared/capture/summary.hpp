#pragma once

#include "shared/capture/state_tracker.hpp"

namespace skerry::capture {

/// Finds the events that deserve a mark. The catalogue and the state must outlive the detector.
class MarkDetector {
public:
    MarkDetector(const world::Catalogue& catalogue, const replica::State& state)
        : catalogue_(&catalogue), state_(&state) {}

    /// Gives the event's mark, if it has one. The caller fills in the mark's time and tick.
    std::optional<Mark> mark(const world::Event& event);

private:
    /// Searching a horde takes time, so this is done only once something has died.
    const std::vector<replica::EnemyNet>& bosses();

    const world::Catalogue* catalogue_;
    const replica::State* state_;
    std::optional<std::vector<replica::EnemyNet>> bosses_;
};

/// Builds a capture's summary from its records, when writing a file or reading one that has no index.
class SummaryBuilder {
public:
    void take(Time time, RecordKind kind, ByteView bytes);
    /// Notes a tick that has just been encoded, and so need not be decoded. The tracker does not see it.
    void take(Time time, const TickRecord& tick);
    /// Notes that the game has got this far.
    void reach(Ticks tick);

    const Summary& summary() const { return summary_; }
    const StateTracker& tracker() const { return tracker_; }
    /// This count changes whenever the catalogue may have changed.
    std::uint64_t catalogue_changes() const { return catalogue_changes_; }

private:
    void note(const replica::ServerMessage& message);
    void note_players(const replica::Roster& roster);
    void note_marks(const replica::Page& page);
    void note_mark(Mark mark);

    StateTracker tracker_;
    Summary summary_;
    bool begun_ = false;
    bool counting_ = false; ///< This connection has heard of a tick.
    std::uint64_t catalogue_changes_ = 0;
};

} // namespace skerry::capture
