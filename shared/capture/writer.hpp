#pragma once

#include "shared/capture/chunk.hpp"
#include "shared/capture/codec.hpp"
#include "shared/capture/staged_file.hpp"
#include "shared/capture/summary.hpp"

namespace skerry::capture {

/// Writes a capture on the caller's thread. It follows the messages that it is given, and so makes the
/// keyframes, the marks and the index by itself. After its first failure it writes nothing more, and what it
/// wrote before still plays. Without `finish`, the capture is left as a killed program would leave it.
class Writer {
public:
    /// The file appears only once it has some state to show, or on `finish`, so it is never left empty.
    static Result<Writer> create(const std::filesystem::path& file, Header header,
                                 const platform::OutputRules& rules = {});

    /// Records one untrusted message from the server. If `time` goes back, the previous time is used.
    void message(Time time, ByteView bytes);
    /// Records a whole tick, after its catalogue. The first must be a key tick, and the rest must follow it
    /// from the same encoder.
    void tick(Time time, const TickRecord& record);
    /// The messages from now on belong to a new connection.
    void reconnect(Time time) { add(time, RecordKind::reconnect, {}); }
    /// Adds a record for simulating the game again, after which the world is at `tick`.
    void simulation(Time time, Ticks tick, ByteView bytes);

    /// Hands the waiting records to the operating system, which also happens after each second of records.
    void flush();
    /// Adds the index and closes the file.
    Result<Done> finish();

    /// The error names the file and the cause.
    const std::optional<Error>& failure() const { return file_.failure(); }
    /// Says whether the messages so far would show anything.
    bool has_state() const { return has_state_; }
    /// Gives what the messages so far add up to. It has not been shown the ticks.
    const StateTracker& tracker() const { return summary_builder_.tracker(); }
    /// Gives 0 until the file has appeared.
    std::uint64_t bytes_written() const { return file_.published() ? file_.size() : 0; }

private:
    Writer(const std::filesystem::path& file, Header header, const platform::OutputRules& rules);

    void add(Time wanted, RecordKind kind, ByteView bytes);
    Time last_keyframe_time() const;
    bool is_keyframe_due(Time time) const;
    Time not_before_latest(Time wanted) const;
    bool can_store_catalogue() const;
    void hold(Time time, RecordKind kind, ByteView bytes);
    void write_header();
    void write_held();
    void write_keyframe(Time time);
    /// Gives the offset in the file at which the chunk begins.
    std::uint64_t write_chunk(Tag tag, Time time, ByteView plain);

    StagedFile file_;
    Header header_;
    bool header_written_ = false;
    bool has_state_ = false;
    bool has_ticks_ = false; ///< Each keyframe now leaves the state to the key tick that follows it.
    SummaryBuilder summary_builder_;
    Bytes held_; ///< The records of the chunk to come.
    Time first_held_{};
    Index index_;
    std::uint64_t outweighed_at_ = 0;     ///< The size of the file at which pages outweigh a heavy keyframe.
    std::uint64_t catalogue_changes_ = 0; ///< As of the latest catalogue chunk.
    std::uint64_t catalogue_at_ = 0;
    std::uint64_t patch_affordable_at_ =
        0; ///< The size of the file from which a patched catalogue is stored.
};

} // namespace skerry::capture
