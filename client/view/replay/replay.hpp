#pragma once

#include "client/view/replay/deck.hpp"
#include "client/view/replay/spectator.hpp"
#include "client/view/scene/scene.hpp"
#include "client/view/settings.hpp"
#include "client/view/sound/cues.hpp"
#include "client/view/ui/chat.hpp"
#include "client/view/ui/hud.hpp"

namespace skerry::view {

/// One capture in the window: the live game's own scene and HUD, with a timeline and a camera of one's own.
class Replay {
public:
    /// What is wrong with a capture that still plays goes to standard error, and is shown.
    static Result<std::unique_ptr<Replay>> open(const std::filesystem::path& file, const Settings& settings);
    Replay(link::Playback playback, const std::filesystem::path& file, const Settings& settings);
    /// A `still` is for a screenshot: paused, and with no list of keys in the way.
    void begin_at(link::Time time, bool still);

    const Deck& deck() const { return deck_; }
    const link::View& view() const { return deck_.playback().view(); }
    const Camera& camera() const { return scene_.camera(); }

    void press(ButtonChange change, Point pointer);
    void release_all();
    /// Gives what is heard.
    std::vector<Note> update(const Pointing& pointing, Point window_pixels, float seconds);
    void draw(Canvas& canvas);
    void show_panels();

private:
    /// What the mouse's button went down on.
    enum class Grip : std::uint8_t { none, track, ground };

    void obey(ReplayCommand command);
    void click(Point pointer);
    void pick(Point place);
    void follow(Seat seat);
    void drag_to(Point pointer);
    void repeat_step(float seconds);
    void pan(const Pointing& pointing, float seconds);

    Deck deck_;
    std::filesystem::path file_;
    const Settings* settings_;
    Controls controls_;
    Spectator spectator_;
    Scene scene_;
    Hud hud_;
    Cues cues_;
    ChatBox chat_;

    Point window_pixels_;
    Point pointer_;
    Grip grip_ = Grip::none;
    Point gripped_at_;
    bool dragging_ = false;
    std::optional<ReplayCommand> held_step_;
    float until_repeat_ = 0;
    float seconds_played_ = 0; ///< In the last update.
    ActorId picked_{};
    bool keys_open_ = true;
};

} // namespace skerry::view
