#pragma once

#include "client/link/capture/playback.hpp"
#include "client/view/input/bindings.hpp"

namespace skerry::view {

/// What a key, a gamepad button or a button of the timeline asks of a replay.
enum class ReplayCommand : std::uint8_t {
    pause,
    step_back,
    step_forward,
    slower,
    faster,
    skip_back,
    skip_forward,
    previous_mark,
    next_mark,
    to_start,
    to_end,
    follow,
    zoom_in,
    zoom_out,
};

std::optional<ReplayCommand> replay_command(Button button);

/// Adds pausing, speed, stepping and skipping to a Playback.
class PlaybackControls {
public:
    /// How far playback has moved since the last frame.
    struct Movement {
        float seconds = 0; ///< In the capture's time.
        bool jumped = false;
    };

    explicit PlaybackControls(link::Playback playback) : playback_(std::move(playback)) {}

    const link::Playback& playback() const { return playback_; }
    bool paused() const { return paused_; }
    double speed() const { return speed_; }

    /// Carries out a command. Commands for the camera are ignored.
    void apply(ReplayCommand command);
    /// Jumps to that time, rounded to a whole number of ticks.
    void seek(link::Time time);
    void watch(Seat seat) { playback_.watch(seat); }
    void look_at(const link::Focus& focus) { playback_.look_at(focus); }
    /// Advances playback. Call this once a frame, with the real time since the last frame.
    Movement run(float seconds);

private:
    void go_to_mark(bool next);

    link::Playback playback_;
    bool paused_ = false;
    double speed_ = 1;
    std::optional<Movement> manual_move_;
};

/// Returns a time shortly before the mark, from which to watch what led up to it.
link::Time lead_up_to(const capture::Mark& mark);

} // namespace skerry::view
