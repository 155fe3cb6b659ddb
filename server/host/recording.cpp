#include "server/host/recording.hpp"

#include <utility>

namespace skerry::host {
namespace {

/// An empty server still takes a step for each reload and command. Past this many they go to the disk.
constexpr std::size_t most_frames_waiting = 64;
/// A server that is told to stop has 2 s in all. A capture that is not finished still plays.
constexpr std::chrono::milliseconds longest_finish{1500};

} // namespace

Recording::Recording(const Settings& settings, record::Frame first, Archive::Warn warn)
    : archive_(std::make_shared<Archive>(settings.capture_dir.empty() ? settings.state_dir / "captures"
                                                                      : settings.capture_dir,
                                         std::uint64_t{settings.capture_limit} << 20U, std::move(warn))),
      worker_([archive = archive_] { archive->flush(); }), waiting_{std::move(first)} {}

void Recording::tick(record::Frame frame, const Seats& seats) {
    // Every change of the roster comes with a command.
    if (frame.opening || !frame.step.input.commands.empty()) {
        frame.messages.push_back(replica::encode(seats.roster()));
    }
    frame.messages.insert(frame.messages.end(), messages_.begin(), messages_.end());
    messages_.clear();
    if (frame.opening) {
        if (mode_ == Mode::writing) {
            worker_.post([archive = archive_, last = frame.step] { archive->close_with(last); });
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

void Recording::hand_over(record::Frame frame) {
    if (mode_ != Mode::writing) {
        return;
    }
    const std::size_t weight = frame.weight();
    const auto write = frame.opening ? &Archive::open : &Archive::write;
    if (!worker_.offer(weight, [archive = archive_, write, held = std::move(frame)]() mutable {
            std::invoke(write, *archive, std::move(held));
        })) {
        mode_ = Mode::off;
        archive_->complain(std::string(capture::Worker::too_slow));
        worker_.post([archive = archive_] { archive->close(); });
    }
}

void Recording::finish() {
    if (std::exchange(finished_, true)) {
        return;
    }
    worker_.post([archive = archive_] { archive->close(); });
    if (!worker_.wait(longest_finish)) {
        archive_->complain(std::string(capture::Worker::too_slow));
    }
}

} // namespace skerry::host
