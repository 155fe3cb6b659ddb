#pragma once

#include "client/link/keepalive_link.hpp"
#include "client/view/scene/scene.hpp"
#include "client/view/settings.hpp"
#include "client/view/sound/sound.hpp"
#include "client/view/ui/hud.hpp"
#include "client/view/ui/overlays.hpp"

namespace skerry::view {

/// A live game in the window. It owns the link to the server, and the scene, HUD, sounds and controls.
class Game {
public:
    Game(net::JoinRequest request, Settings& settings, link::Recording* recording);
    /// Gives up the seat.
    ~Game();
    Game(const Game&) = delete;
    Game& operator=(const Game&) = delete;

    const link::View& view() const { return link_.view(); }
    const Camera& camera() const { return scene_.camera(); }
    const guide::Panels& panels() const { return panels_; }
    bool has_world() const { return view().catalogue != nullptr; }
    bool typing() const { return chat_.typing(); }
    bool opening_chat() const { return chat_.opening(); }

    /// `has_focus` is true while the world is on screen with no dialog in front of it.
    void press(ButtonChange change, const AnalogInput& analog, bool has_focus);
    void release_all();
    /// Whether the shop, the map or another page is open.
    bool panel_open() const { return panels_.page() != guide::Page::none; }
    /// Returns false if none was open.
    bool close_panel() { return panels_.close(); }
    /// Sends the controls, or neutral input without focus, and updates the view. Returns the sounds to play.
    std::vector<Note> update(const AnalogInput& analog, bool has_focus, Point window_pixels, float seconds);
    /// These two may be called only if `has_world`.
    void draw(Canvas& canvas);
    void show_panels(float seconds);
    /// Shows a warning for a few seconds. It is used to say why the recording has stopped.
    void warn(std::string warning);

private:
    /// Handles the buttons for the chat and the tools. Returns true if the press was one of them.
    bool toggle_panel(Button button, Point pointer);

    Settings* settings_;
    link::KeepaliveLink link_;
    Controls controls_;
    guide::Panels panels_;
    Scene scene_;
    Hud hud_;
    GameSounds sounds_;
    ChatBox chat_;
    bool network_open_ = false;
    bool inspector_open_ = false;
    float chat_raised_ = 0; ///< In panel units.
    std::string warning_;
    float warning_left_ = 0; ///< In seconds.
};

} // namespace skerry::view
