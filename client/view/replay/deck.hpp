#pragma once

#include "client/link/playback.hpp"
#include "client/view/replay/commands.hpp"

namespace skerry::view {

/// A playback with a pause, a speed and ways to move about in it.
class Deck {
public:
    /// How the view has moved since it was last shown.
    struct Movement {
        float seconds = 0; ///< Of the capture.
        bool jumped = false;
    };

    explicit Deck(link::Playback playback) : playback_(std::move(playback)) {}

    const link::Playback& playback() const { return playback_; }
    bool paused() const { return paused_; }
    double speed() const { return speed_; }

    /// Passes over the commands that are the camera's.
    void obey(ReplayCommand command);
    /// To the nearest tick's worth of time.
    void seek(link::Time time);
    void watch(Seat seat) { playback_.watch(seat); }
    /// Call once a frame, with the real time since the last.
    Movement run(float seconds);

private:
    void go_to_mark(bool next);

    link::Playback playback_;
    bool paused_ = false;
    double speed_ = 1;
    std::optional<Movement> by_hand_;
};

/// Where to begin watching, so as to see what led to a marked moment.
link::Time lead_up_to(const capture::Mark& mark);

} // namespace skerry::view
