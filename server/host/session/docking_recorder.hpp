#pragma once

#include "server/host/config/settings.hpp"
#include "server/host/session/seats.hpp"
#include "server/host/storage/capture_store.hpp"
#include "shared/core/worker.hpp"

namespace skerry::host {

/// Records each docking as a capture. The tick pays only for a hash. One thread packs the frames and another
/// writes them, so what waits for a slow disk is packed already, and seconds of the largest horde fit in
/// memory.
class DockingRecorder {
public:
    /// Each of the two threads may fall this far behind.
    static constexpr std::size_t max_backlog_bytes = std::size_t{20} << 20U;

    /// `first` is the frame of a world that has not taken a step. `warn` may be called on any thread.
    DockingRecorder(const Settings& settings, record::Frame first, const CaptureStore::Warn& warn);
    ~DockingRecorder() { finish(); }
    DockingRecorder(const DockingRecorder&) = delete;
    DockingRecorder& operator=(const DockingRecorder&) = delete;

    /// Call this after each step. From then on another thread reads the frame's state.
    void tick(record::Frame frame, const Seats& seats);
    /// Records a line of chat with the next tick.
    void chat(const replica::Chat& line) { messages_.push_back(replica::encode(line)); }
    /// Completes the capture, unless that takes too long.
    void finish();

private:
    class Packer;

    void hand_over(record::Frame frame, bool attended);

    CaptureStore::Warn warn_;
    std::shared_ptr<Packer> packer_;
    core::Worker packing_;
    std::vector<Bytes> messages_;
    bool has_skipped_ = false;
    bool finished_ = false;
};

} // namespace skerry::host
