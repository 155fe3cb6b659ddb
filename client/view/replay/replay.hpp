#pragma once

#include "client/view/replay/playback_controls.hpp"
#include "client/view/replay/spectator.hpp"
#include "client/view/scene/scene.hpp"
#include "client/view/settings.hpp"
#include "client/view/sound/sound.hpp"
#include "client/view/ui/hud.hpp"
#include "client/view/ui/overlays.hpp"

namespace skerry::view {

/// A capture playing in the window. It uses the live game's scene and HUD, and adds a timeline and a camera.
class Replay {
public:
    /// If the capture is faulty but still plays, the fault is shown and also written to standard error.
    static Result<std::unique_ptr<Replay>> open(const std::filesystem::path& file, const Settings& settings);
    Replay(link::Playback playback, const std::filesystem::path& file, const Settings& settings);
    /// `still` is for a screenshot: playback is paused, and the list of keys is hidden.
    void begin_at(link::Time time, bool still);

    const PlaybackControls& controls() const { return controls_; }
    const link::View& view() const { return controls_.playback().view(); }
    const Camera& camera() const { return scene_.camera(); }

    void press(ButtonChange change, Point pointer);
    void release_all();
    /// Advances playback and the camera, and returns the sounds to play.
    std::vector<Note> update(const AnalogInput& analog, Point window_pixels, float seconds);
    void draw(Canvas& canvas);
    void show_panels();

private:
    /// What the mouse button was pressed on.
    enum class DragTarget : std::uint8_t { none, track, ground };

    void apply(ReplayCommand command);
    void keep_in_focus();
    void click(Point pointer);
    void pick(Point place);
    void follow(Seat seat);
    void drag_to(Point pointer);
    void repeat_step(float seconds);
    void pan(const AnalogInput& analog, float seconds);

    PlaybackControls controls_;
    std::filesystem::path file_;
    const Settings* settings_;
    Controls camera_keys_;
    Spectator spectator_;
    Scene scene_;
    Hud hud_;
    GameSounds sounds_;
    ChatBox chat_;

    Point window_pixels_;
    Point pointer_;
    DragTarget drag_target_ = DragTarget::none;
    Point drag_from_;
    bool dragging_ = false;
    std::optional<ReplayCommand> held_step_;
    float until_repeat_ = 0;
    float seconds_played_ = 0; ///< How much of the capture the last update played.
    ActorId picked_{};
    bool keys_open_ = true;
};

} // namespace skerry::view
