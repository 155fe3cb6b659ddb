#include "client/link/capture/capture_source.hpp"

#include <utility>

namespace skerry::link {
namespace {

/// Damage that is longer than this many seconds is crossed only by seeking.
constexpr int longest_skip = 60;
/// This much is checked on opening, which is an hour of a usual game, and takes a twentieth of a second.
constexpr std::uint64_t bytes_checked_ahead = std::uint64_t{16} << 20U;

} // namespace

CaptureSource::CaptureSource(capture::Reader reader) : reader_(std::move(reader)) {
    if (const Result<Done> checked = reader_.check(bytes_checked_ahead); !checked) {
        damage_ = checked.error().message;
    }
}

void CaptureSource::rewind(Time time) {
    reached_ = std::chrono::floor<capture::Time>(time);
    reader_.seek(reached_);
    after_damage_.reset();
    read_ahead();
}

std::optional<Time> CaptureSource::next_time() const {
    return next_ ? std::optional<Time>(next_->time) : std::nullopt;
}

std::optional<capture::Record> CaptureSource::take(Time now) {
    if (!next_ || next_->time > now) {
        return std::nullopt;
    }
    std::optional<capture::Record> taken = std::exchange(next_, std::exchange(after_damage_, std::nullopt));
    reached_ = taken->time;
    if (!next_) {
        read_ahead();
    }
    return taken;
}

void CaptureSource::read_ahead() {
    if (Result<std::optional<capture::Record>> record = reader_.next()) {
        next_ = std::move(*record);
    } else {
        note_damage(record.error().message);
        skip_damage();
    }
}

void CaptureSource::skip_damage() {
    next_.reset();
    for (int seconds = 1; seconds <= longest_skip && !next_; ++seconds) {
        reader_.seek(reached_ + std::chrono::seconds(seconds));
        if (auto record = reader_.next(); record && *record && (*record)->time > reached_) {
            next_ = {.time = reached_, .kind = capture::RecordKind::reconnect};
            after_damage_ = std::move(*record);
        }
    }
}

} // namespace skerry::link
