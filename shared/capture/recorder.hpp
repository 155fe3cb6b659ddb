#pragma once

#include "shared/capture/worker.hpp"
#include "shared/capture/writer.hpp"

namespace skerry::capture {

/// A Writer on a thread of its own, for a live client. No call but `finish` waits for the disk. If the disk
/// fills or stalls, the capture ends there. One that never had a picture leaves no file.
class Recorder {
public:
    explicit Recorder(Writer writer);
    /// Finishes the capture, if that is still to do.
    ~Recorder();
    Recorder(const Recorder&) = delete;
    Recorder& operator=(const Recorder&) = delete;

    void message(Time time, ByteView bytes);
    void reconnect(Time time);
    Result<Done> finish();

    /// Why it has stopped recording, if it has.
    std::optional<Error> failure() const;

private:
    class Desk;
    void offer(Record record);

    std::shared_ptr<Desk> desk_;
    Worker worker_;
    bool finished_ = false;
};

} // namespace skerry::capture
