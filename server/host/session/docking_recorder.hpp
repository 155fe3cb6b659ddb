#pragma once

#include "server/host/config/settings.hpp"
#include "server/host/session/seats.hpp"
#include "server/host/storage/capture_store.hpp"
#include "shared/core/worker.hpp"

namespace skerry::host {

/// Records each docking as a capture. The tick pays only for a hash and a copy, and a worker thread does the
/// encoding, compressing and writing.
class DockingRecorder {
public:
    /// `first` is the frame of a world that has not taken a step. `warn` may be called on any thread.
    DockingRecorder(const Settings& settings, record::Frame first, CaptureStore::Warn warn);
    ~DockingRecorder() { finish(); }
    DockingRecorder(const DockingRecorder&) = delete;
    DockingRecorder& operator=(const DockingRecorder&) = delete;

    /// Call this after each step.
    void tick(record::Frame frame, const Seats& seats);
    /// Records a line of chat with the next tick.
    void chat(const replica::Chat& line) { messages_.push_back(replica::encode(line)); }
    /// Completes the capture, unless the disk takes too long.
    void finish();

private:
    enum class Mode : std::uint8_t {
        waiting, ///< Nobody has had a seat during this docking.
        writing,
        off, ///< Recording has failed, and is off until the next docking.
    };

    void hand_over(record::Frame frame);

    std::shared_ptr<CaptureStore> store_;
    core::Worker worker_;
    Mode mode_ = Mode::waiting;
    std::vector<record::Frame> waiting_;
    std::vector<Bytes> messages_;
    bool finished_ = false;
};

} // namespace skerry::host
