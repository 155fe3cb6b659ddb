#pragma once

#include "client/link/attended_link.hpp"
#include "client/view/scene/scene.hpp"
#include "client/view/settings.hpp"
#include "client/view/sound/cues.hpp"
#include "client/view/ui/chat.hpp"
#include "client/view/ui/hud.hpp"

namespace skerry::view {

/// One visit to a server: the link, and all that is seen, heard and pressed through it.
class Game {
public:
    Game(net::JoinRequest request, Settings& settings, link::Recording* recording);
    /// Gives up the seat.
    ~Game();
    Game(const Game&) = delete;
    Game& operator=(const Game&) = delete;

    const link::View& view() const { return link_.view(); }
    const Camera& camera() const { return scene_.camera(); }
    bool has_picture() const { return view().catalogue != nullptr; }
    bool typing() const { return chat_.typing(); }
    bool opening_chat() const { return chat_.opening(); }

    /// It is `attentive` while the game has a picture and nothing in front of it.
    void press(ButtonChange change, const Pointing& pointing, bool attentive);
    void release_all() { controls_.release_all(); }
    /// Sends the controls, or neutral input unless `attentive`, and takes the next view. Gives what is heard.
    std::vector<Note> update(const Pointing& pointing, bool attentive, Point window_pixels, float seconds);
    /// These two need a picture.
    void draw(Canvas& canvas);
    void show_panels(float seconds);
    /// Shows for a while why the recording has stopped.
    void warn(std::string warning);

private:
    /// Gives true if the press is used up.
    bool work_panels(Button button, Point pointer);
    void hide_hint();

    Settings* settings_;
    link::AttendedLink link_;
    Controls controls_;
    Scene scene_;
    Hud hud_;
    Cues cues_;
    ChatBox chat_;
    bool hint_open_;
    bool network_open_ = false;
    bool inspector_open_ = false;
    float seconds_on_land_ = 0;
    std::string warning_;
    float warning_left_ = 0; ///< In seconds.
};

} // namespace skerry::view
