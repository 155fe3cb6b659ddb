#pragma once

#include "client/link/recording.hpp"
#include "client/view/game.hpp"
#include "client/view/hosted_server.hpp"
#include "client/view/input/text_input.hpp"
#include "client/view/options.hpp"
#include "client/view/replay/replay.hpp"
#include "client/view/replay/shelf.hpp"
#include "client/view/sound/speaker.hpp"
#include "client/view/ui/dialogs.hpp"
#include "client/view/ui/friends_panel.hpp"
#include "client/view/ui/gui.hpp"
#include "client/view/ui/settings_panel.hpp"

namespace skerry::view {

/// What has the player's attention.
enum class Screen : std::uint8_t {
    start,
    waiting,
    error,
    playing,
    replay,
    menu,
    friends,
    settings,
    captures,
    ending,
    closed
};

constexpr const char* no_profile_message =
    "There is no home folder to keep your profile in. Name one with --profile DIR.";

/// The whole window: it routes events, moves between screens, and owns the game, a hosted server or a replay.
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
    /// Each is null when there is none.
    const Game* game() const { return game_.get(); }
    const Replay* replay() const { return replay_.get(); }
    const std::optional<Failure>& failure() const { return failure_; }

private:
    void watch_server_and_link();
    void watch_recording();
    void draw_scene();
    Choice show_screen(float seconds);
    Choice show_game_panels(float seconds);
    Choice show_shelf();
    void keep_settings();

    void take_events();
    void route(const SDL_Event& event);
    void press(ButtonChange change);
    void escape();
    Heed heed() const;
    bool opens_chat(Button button) const;

    void act_on(Choice choice);
    void try_again();
    void host();
    void join(const std::string& invite);
    void replay_as_asked();
    /// If it cannot be played, the list of captures says why.
    void open_capture(const std::filesystem::path& file);
    void fail(Failure failure);
    /// Leaves for the start screen or closes the window, unless that would end friends' game unasked.
    void ask_to_go(Choice way);
    void go(Choice way);
    void end_game();

    Options options_;
    Window window_;
    Gui gui_;
    Speaker speaker_;
    Devices devices_;
    Canvas canvas_;
    Settings settings_;
    Settings saved_;
    SettingsPanel settings_panel_;
    FriendsPanel friends_panel_;
    Shelf shelf_;

    std::unique_ptr<Replay> replay_;
    std::shared_ptr<link::Recording> recording_; ///< Of every game in this window, from the first.
    std::optional<HostedServer> server_;
    std::unique_ptr<Game> game_;
    std::optional<Failure> failure_;
    std::optional<Screen> overlay_; ///< A dialog that the player has opened, or the end.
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
    TextInput text_input_{
        [this](Button button) { return opens_chat(button); }}; ///< Last, as it uses the rest.
};

} // namespace skerry::view
