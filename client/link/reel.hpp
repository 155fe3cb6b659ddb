#pragma once

#include "client/link/view.hpp"
#include "shared/capture/reader.hpp"

namespace skerry::link {

/// A capture's records, handed out as their times come. It goes round damage: the connection seems to drop
/// there, and to come back at the next sound keyframe.
class Reel {
public:
    explicit Reel(capture::Reader reader);

    const capture::Reader& reader() const { return reader_; }
    /// The first fault in the file; empty if it is sound.
    const std::string& damage() const { return damage_; }

    /// Goes back or on to the last keyframe at or before that time.
    void rewind(Time time);
    /// Of the next record; absent at the end.
    std::optional<Time> next_time() const;
    /// The next record, if its time has come.
    std::optional<capture::Record> take(Time now);

private:
    void read_ahead();
    void go_round_damage();

    capture::Reader reader_;
    std::string damage_;
    std::optional<capture::Record> next_;
    std::optional<capture::Record> after_damage_; ///< Waits behind the reconnect that stands for the damage.
    capture::Time reached_{};
};

} // namespace skerry::link
