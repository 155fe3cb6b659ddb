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

/// Packs each frame, and passes it on to the disk's thread once the docking is worth recording. `take` and
/// `close` belong to the packing thread, which never waits for the disk.
class DockingRecorder::Packer {
public:
    Packer(const Settings& settings, const CaptureStore::Warn& warn)
        : store_(std::make_shared<CaptureStore>(settings.capture_dir.empty() ? settings.state_dir / "captures"
                                                                             : settings.capture_dir,
                                                std::uint64_t{settings.capture_limit} << 20U, warn)),
          writing_([store = store_] { store->flush(); }, max_backlog_bytes) {}

    /// `attended` says whether anybody has a seat.
    void take(record::Frame frame, bool attended) {
        if (frame.opening) {
            begin_docking(frame.step);
        }
        if (mode_ == Mode::off) {
            return;
        }
        packer_.pack(frame);
        if (mode_ == Mode::waiting && !attended && waiting_.size() < most_frames_waiting) {
            waiting_.push_back(std::move(frame));
            return;
        }
        mode_ = Mode::writing;
        for (record::Frame& due : std::exchange(waiting_, {})) {
            writing_.post(job_for(std::move(due)));
        }
        const std::size_t weight = frame.weight();
        if (!writing_.offer(weight, job_for(std::move(frame)))) {
            mode_ = Mode::off;
            complain_of_disk();
            close();
        }
    }

    void close() {
        writing_.post([store = store_] { store->close(); });
    }
    bool wait_for_disk(std::chrono::milliseconds limit) { return writing_.wait(limit); }
    void complain_of_disk() { store_->complain(std::string(core::Worker::too_slow)); }

private:
    enum class Mode : std::uint8_t {
        waiting, ///< Nobody has had a seat during this docking.
        writing,
        off, ///< Recording has failed, and is off until the next docking.
    };

    void begin_docking(const record::Step& step) {
        if (mode_ == Mode::writing) {
            writing_.post([store = store_, step, complaints = store_->complaints()] {
                store->close_with(step, complaints);
            });
        }
        waiting_.clear();
        mode_ = Mode::waiting;
    }

    core::Worker::Job job_for(record::Frame frame) const {
        const auto write = frame.opening ? &CaptureStore::open : &CaptureStore::write;
        return [store = store_, write, held = std::move(frame)]() mutable {
            std::invoke(write, *store, std::move(held));
        };
    }

    std::shared_ptr<CaptureStore> store_;
    core::Worker writing_;
    record::FramePacker packer_;
    Mode mode_ = Mode::waiting;
    std::vector<record::Frame> waiting_;
};

DockingRecorder::DockingRecorder(const Settings& settings, record::Frame first,
                                 const CaptureStore::Warn& warn)
    : warn_(warn), packer_(std::make_shared<Packer>(settings, warn)), packing_([] {}, max_backlog_bytes) {
    hand_over(std::move(first), false);
}

void DockingRecorder::tick(record::Frame frame, const Seats& seats) {
    if (frame.opening || changes_roster(frame.step.input.commands)) {
        frame.messages.push_back(replica::encode(seats.roster()));
    }
    frame.messages.insert(frame.messages.end(), messages_.begin(), messages_.end());
    messages_.clear();
    hand_over(std::move(frame), !seats.all_free());
}

// A frame that finds no room still gives its step and its messages, so the capture goes on and verifies.
void DockingRecorder::hand_over(record::Frame frame, bool attended) {
    const auto held = std::make_shared<record::Frame>(std::move(frame));
    const auto job = [packer = packer_, held, attended] { packer->take(std::move(*held), attended); };
    if (packing_.offer(std::min(held->unpacked_weight(), max_backlog_bytes), job)) {
        return;
    }
    held->state.reset();
    held->events = std::vector<world::Event>();
    packing_.post(job);
    if (!std::exchange(has_skipped_, true)) {
        warn_(
            "the processor is not keeping up with the capture, which will skip some ticks when it is played");
    }
}

void DockingRecorder::finish() {
    if (std::exchange(finished_, true)) {
        return;
    }
    const auto deadline = std::chrono::steady_clock::now() + longest_finish;
    packing_.post([packer = packer_] { packer->close(); });
    const bool packed = packing_.wait(longest_finish);
    const auto left =
        std::chrono::ceil<std::chrono::milliseconds>(deadline - std::chrono::steady_clock::now());
    if (!packed) {
        warn_("the processor is not keeping up with the capture, which will lack its last moments");
    } else if (!packer_->wait_for_disk(left)) {
        packer_->complain_of_disk();
    }
}

} // namespace skerry::host
