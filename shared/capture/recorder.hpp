#pragma once

#include "shared/capture/writer.hpp"
#include "shared/core/worker.hpp"

namespace skerry::capture {

/// Runs a Writer on its own thread for a live client, so that only `finish` waits for the disk. If the disk
/// fills or stalls, the capture ends there. A capture that never had any state to show leaves no file.
class Recorder {
public:
    explicit Recorder(Writer writer);
    /// Finishes the capture, unless `finish` already has.
    ~Recorder();
    Recorder(const Recorder&) = delete;
    Recorder& operator=(const Recorder&) = delete;

    void message(Time time, ByteView bytes) {
        offer({time, RecordKind::message, {bytes.begin(), bytes.end()}});
    }
    void reconnect(Time time) { offer({time, RecordKind::reconnect}); }
    Result<Done> finish();

    /// Says why recording has stopped, if it has.
    std::optional<Error> failure() const;

private:
    class SharedState;
    void offer(Record record);

    std::shared_ptr<SharedState> shared_;
    core::Worker worker_;
    bool finished_ = false;
};

} // namespace skerry::capture
