#pragma once

#include "client/link/capture/recording.hpp"
#include "client/view/game.hpp"
#include "client/view/hosted_server.hpp"
#include "client/view/input/devices.hpp"
#include "client/view/options.hpp"
#include "client/view/replay/capture_picker.hpp"
#include "client/view/replay/replay.hpp"
#include "client/view/sound/sound.hpp"
#include "client/view/ui/dialogs.hpp"
#include "client/view/ui/gui.hpp"
#include "client/view/ui/invite_offer.hpp"
#include "client/view/ui/settings_panel.hpp"
#include "client/view/ui/start_screen.hpp"

namespace skerry::view {

/// The screen or dialog that is in front.
enum class Screen : std::uint8_t {
    start,
    worlds,
    invite,
    waiting,
    error,
    playing,
    replay,
    menu,
    friends,
    settings,
    captures,
    confirm_end,
    closed
};

constexpr const char* no_profile_message =
    "There is no home folder to keep your profile in. Name one with --profile DIR.";

/// The window application. It routes events, moves between screens, and owns the game, a hosted server or a
/// replay. Its methods are in app.cpp (each frame), app_events.cpp and app_screens.cpp.
class App {
public:
    App(Options options, Window window);
    ~App();
    App(const App&) = delete;
    App& operator=(const App&) = delete;

    /// Handles pending events, advances everything by `seconds`, and prepares the frame.
    void update(float seconds);
    /// Shows the frame that the last update prepared.
    void present();
    /// Renders that frame to an image, at the best quality.
    Image capture();

    Screen screen() const;
    const Window& window() const { return window_; }
    const Settings& settings() const { return settings_; }
    /// These return null when there is no game or no replay.
    const Game* game() const { return game_.get(); }
    const Replay* replay() const { return replay_.get(); }
    const std::optional<Failure>& failure() const { return failure_; }
    bool host_left() const { return failure_ && host_left_; }

private:
    void check_server_and_link();
    void check_recording();
    void play_sound(std::vector<Note> notes, float seconds);
    void draw_scene();
    Choice show_screen(float seconds);
    Choice show_leaving_warning();
    Choice show_game_panels(float seconds);
    Choice show_capture_picker();
    void save_changed_settings();

    void take_events();
    void route(const SDL_Event& event);
    void press(ButtonChange change);
    /// Returns true if the press was a gamepad's, and has worked the dialog or the invite that is in front.
    bool press_in_dialog(Button button);
    /// Whether the invite is on screen, and a gamepad's A and B answer it. On the land they must still dodge
    /// and ping.
    bool invite_takes_pad() const;
    void escape();
    /// Whether a dialog is in front that the gamepad's B should close.
    bool can_go_back() const;
    GuiInput gui_input() const;
    bool opens_chat(Button button) const;

    void act_on(Choice choice);
    void try_again();
    const std::vector<SavedWorld>& saved_worlds();
    /// Opens the box for an invite. It holds what is on the clipboard if that is an invite, or if `pasted`.
    void open_invite_box(bool pasted);
    void host();
    void join(const std::string& invite);
    void open_replay_option();
    /// Starts a replay. If the file cannot be played, the capture picker opens and says why.
    void open_capture(const std::filesystem::path& file);
    void fail(Failure failure, bool host_left = false);
    /// Goes to the start screen or closes the window, but asks first if that would end friends' game or
    /// lose a haul.
    void ask_to_leave(Choice choice);
    std::optional<LeavingWarning> leaving_warning() const;
    void leave_to(Choice choice);
    void end_game();

    Options options_;
    Window window_;
    Gui gui_;
    AudioDevice audio_;
    MoodTracker mood_;
    Volumes volumes_; ///< As they were in the last frame.
    float seconds_since_sample_ = 0;
    Devices devices_;
    Canvas canvas_;
    Settings settings_;
    Settings saved_;
    SettingsPanel settings_panel_;
    FriendsPanel friends_panel_;
    InviteOffer invite_offer_;
    CapturePicker picker_;
    WorldPicker world_picker_;
    std::optional<std::vector<SavedWorld>> saved_worlds_; ///< They are listed again after each game.
    std::optional<WorldChoice> world_; ///< Without one, the server's options say what is hosted.

    std::unique_ptr<Replay> replay_;
    std::shared_ptr<link::Recording> recording_; ///< One recording spans all games in this window.
    std::optional<HostedServer> server_;
    std::unique_ptr<Game> game_;
    std::optional<Failure> failure_;
    std::optional<Screen> overlay_; ///< A dialog that the player has opened, or Screen::closed.
    Choice exit_choice_ = Choice::none;
    LeavingWarning warning_;
    std::size_t friends_ = 0;
    std::string invite_; ///< The invite as typed or pasted.
    std::string joining_;
    std::string notice_;
    bool hosting_ = false;
    bool host_left_ = false;       ///< The failure is only that the host has ended the game.
    bool last_key_played_ = false; ///< The last key went to the game, so its text event must skip the panels.
    bool fullscreen_ = false;
    double clock_ = 0;
    TextInput text_input_{
        [this](Button button) { return opens_chat(button); }}; ///< Last, as it uses the rest.
};

} // namespace skerry::view
