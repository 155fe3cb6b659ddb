#include "server/host/session/docking_recorder.hpp"

#include "server/host/session/party.hpp"

#include <utility>

namespace skerry::host {
namespace {

/// An empty server still steps for each reload and command. Past this many frames, recording starts anyway.
constexpr std::size_t most_frames_waiting = 64;
/// A server that is told to stop has 2 s in all. An unfinished capture can still be played.
constexpr std::chrono::milliseconds longest_finish{1500};

} // namespace

DockingRecorder::DockingRecorder(const Settings& settings, record::Frame first, CaptureStore::Warn warn)
    : store_(std::make_shared<CaptureStore>(settings.capture_dir.empty() ? settings.state_dir / "captures"
                                                                         : settings.capture_dir,
                                            std::uint64_t{settings.capture_limit} << 20U, std::move(warn))),
      worker_([store = store_] { store->flush(); }), waiting_{std::move(first)} {}

void DockingRecorder::tick(record::Frame frame, const Seats& seats) {
    if (frame.opening || changes_roster(frame.step.input.commands)) {
        frame.messages.push_back(replica::encode(seats.roster()));
    }
    frame.messages.insert(frame.messages.end(), messages_.begin(), messages_.end());
    messages_.clear();
    if (frame.opening) {
        if (mode_ == Mode::writing) {
            worker_.post([store = store_, last = frame.step] { store->close_with(last); });
        }
        waiting_.clear();
        mode_ = Mode::waiting;
    }
    waiting_.push_back(std::move(frame));
    if (mode_ == Mode::waiting && (!seats.all_free() || waiting_.size() > most_frames_waiting)) {
        mode_ = Mode::writing;
    }
    if (mode_ != Mode::waiting) {
        for (record::Frame& due : std::exchange(waiting_, {})) {
            hand_over(std::move(due));
        }
    }
}

void DockingRecorder::hand_over(record::Frame frame) {
    if (mode_ != Mode::writing) {
        return;
    }
    const std::size_t weight = frame.weight();
    const auto write = frame.opening ? &CaptureStore::open : &CaptureStore::write;
    if (!worker_.offer(weight, [store = store_, write, held = std::move(frame)]() mutable {
            std::invoke(write, *store, std::move(held));
        })) {
        mode_ = Mode::off;
        store_->complain(std::string(core::Worker::too_slow));
        worker_.post([store = store_] { store->close(); });
    }
}

void DockingRecorder::finish() {
    if (std::exchange(finished_, true)) {
        return;
    }
    worker_.post([store = store_] { store->close(); });
    if (!worker_.wait(longest_finish)) {
        store_->complain(std::string(core::Worker::too_slow));
    }
}

} // namespace skerry::host
