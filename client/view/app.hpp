#pragma once

#include "client/view/game.hpp"
#include "client/view/hosted_server.hpp"
#include "client/view/options.hpp"
#include "client/view/sound/speaker.hpp"
#include "client/view/ui/dialogs.hpp"
#include "client/view/ui/gui.hpp"
#include "client/view/ui/settings_panel.hpp"

namespace skerry::view {

/// What has the player's attention.
enum class Screen : std::uint8_t { start, waiting, error, playing, menu, settings, ending, closed };

/// The whole window: it routes events, moves between screens, and owns the game and a hosted server.
class App {
public:
    App(Options options, Window window);
    ~App();
    App(const App&) = delete;
    App& operator=(const App&) = delete;

    /// Takes the events and moves everything on by that much time.
    void update(float seconds);
    /// Shows the outcome of the last update.
    void present();
    /// The same, at its best quality and not to the screen.
    Image capture();

    Screen screen() const;
    const Window& window() const { return window_; }
    const Settings& settings() const { return settings_; }
    /// Null when there is none.
    const Game* game() const { return game_.get(); }
    const std::optional<Failure>& failure() const { return failure_; }

private:
    void take_events();
    void route(const SDL_Event& event);
    void press(ButtonChange change);
    void watch_server_and_link();
    Heed heed() const;
    Choice show_screen(float seconds);
    void act_on(Choice choice);

    void host();
    void join(const std::string& invite);
    void fail(Failure failure);
    /// Leaves for the start screen or closes the window, unless that would end friends' game unasked.
    void ask_to_go(Choice way);
    void go(Choice way);
    void keep_settings();

    Options options_;
    Window window_;
    Gui gui_;
    Speaker speaker_;
    Devices devices_;
    Canvas canvas_;
    Settings settings_;
    Settings saved_;
    SettingsPanel settings_panel_;

    std::optional<HostedServer> server_;
    std::unique_ptr<Game> game_; ///< After the server, so that it says goodbye before the server stops.
    std::optional<Failure> failure_;
    std::optional<Screen> overlay_; ///< The menu, the settings, the question before ending, or the end.
    Choice way_out_ = Choice::none;
    std::size_t friends_ = 0;
    std::string invite_; ///< As typed on the start screen.
    std::string joining_;
    std::string notice_;
    bool hosting_ = false;
    bool invite_offered_ = false;
    bool last_key_played_ = false; ///< Its text follows as an event of its own.
    bool fullscreen_ = false;
    double clock_ = 0;
};

} // namespace skerry::view
