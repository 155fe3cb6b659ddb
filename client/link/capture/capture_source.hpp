#pragma once

#include "client/link/view.hpp"
#include "shared/capture/reader.hpp"

namespace skerry::link {

/// Reads a capture's records in order, and hands each out when its time comes. Damage in the file is skipped:
/// the connection seems to drop there, and to come back at the next intact keyframe.
class CaptureSource {
public:
    explicit CaptureSource(capture::Reader reader);

    const capture::Reader& reader() const { return reader_; }
    /// Describes the first damage found, or is empty if there is none. In a large file, damage is found only
    /// when it is reached.
    const std::string& damage() const { return damage_; }
    void note_damage(const std::string& cause) { damage_ = damage_.empty() ? cause : damage_; }

    /// Seeks, in either direction, to the last keyframe at or before that time.
    void rewind(Time time);
    /// Returns the time of the next record, or nothing at the end.
    std::optional<Time> next_time() const;
    /// Returns the next record, if its time has come.
    std::optional<capture::Record> take(Time now);

private:
    void read_ahead();
    void skip_damage();

    capture::Reader reader_;
    std::string damage_;
    std::optional<capture::Record> next_;
    std::optional<capture::Record> after_damage_; ///< Follows the reconnect that stands for damage.
    capture::Time reached_{};
};

} // namespace skerry::link
