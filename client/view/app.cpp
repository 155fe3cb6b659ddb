#include "client/view/app.hpp"

#include "client/view/player_name.hpp"
#include "client/view/ui/notices.hpp"

#include <iostream>

namespace skerry::view {
namespace {

/// Whether the player has left home or seen a land depart, and so wants the screen for the game.
bool has_set_out(const link::View& view) {
    const link::Player* me = view.me();
    return view.docking.last_shares || (me != nullptr && view.map->under(me->motion.at) != world::Tile::home);
}

} // namespace

App::App(Options options, Window window)
    : options_(std::move(options)), window_(std::move(window)), gui_(window_), invite_(options_.invite) {
    if (const Result<Settings> loaded =
            options_.profile.empty() ? Settings{} : load_settings(options_.profile)) {
        settings_ = *loaded;
    } else {
        notice_ = loaded.error().message;
        std::cerr << notice_ << '\n';
    }
    saved_ = settings_;
    if (const std::optional<std::string> news = settle_name(settings_, options_.name)) {
        notice_ = *news;
        std::cerr << notice_ << '\n';
    }
    if (!options_.replay.empty()) {
        replay_as_asked();
    } else if (options_.host) {
        host();
    } else if (!invite_.empty()) {
        join(invite_);
    }
}

App::~App() {
    end_game();
    if (recording_) {
        recording_->finish();
        watch_recording();
    }
    keep_settings();
}

Screen App::screen() const {
    if (overlay_) {
        return *overlay_;
    }
    if (failure_) {
        return Screen::error;
    }
    if (replay_ != nullptr) {
        return Screen::replay;
    }
    if (game_ != nullptr && game_->has_picture()) {
        return Screen::playing;
    }
    return game_ != nullptr || server_ ? Screen::waiting : Screen::start;
}

void App::update(float seconds) {
    clock_ += seconds;
    take_events();
    std::vector<Note> notes;
    if (game_ != nullptr) {
        const bool attentive = screen() == Screen::playing && !window_.hidden();
        notes = game_->update(devices_.pointing(), attentive, window_.pixels(), seconds);
    } else if (replay_ != nullptr) {
        notes = replay_->update(devices_.pointing(), window_.pixels(), seconds);
    }
    speaker_.update(seconds);
    speaker_.play(notes, real(settings_.volume) / 100);
    watch_server_and_link();
    watch_recording();

    gui_.begin_frame(heed());
    draw_scene();
    const Choice choice = show_screen(seconds);
    Gui::end_frame();
    act_on(choice);
    TextInput::allow(Gui::wants_text() || (screen() == Screen::playing && game_->typing()));

    if (fullscreen_ != settings_.fullscreen) {
        fullscreen_ = settings_.fullscreen;
        window_.set_fullscreen(fullscreen_);
    }
    // Not while a slider is dragged or a name is typed.
    if (screen() == Screen::playing) {
        keep_settings();
    }
}

void App::present() {
    if (!window_.hidden()) {
        window_.draw(canvas_, window_.accelerated());
        gui_.render();
        window_.present();
    }
}

Image App::capture() {
    window_.draw(canvas_, true);
    gui_.render();
    return window_.read_back();
}

void App::watch_server_and_link() {
    if (const std::optional<Failure> ended = server_ ? server_->failure() : std::nullopt) {
        server_.reset();
        fail(*ended);
    } else if (server_ && game_ == nullptr && !failure_ && !server_->local_invite().empty()) {
        join(server_->local_invite());
    }
    if (game_ == nullptr) {
        return;
    }
    const link::View& view = game_->view();
    if (view.status == link::Status::ended) {
        fail({view.error, view.exit_status});
    } else if (game_->has_picture()) {
        friends_ = std::ranges::count_if(
            view.roster, [&](const replica::Member& member) { return member.seat != view.seat; });
        settings_.last_invite = hosting_ ? settings_.last_invite : joining_;
    }
}

void App::watch_recording() {
    if (std::optional<std::string> warning = recording_ ? recording_->take_warning() : std::nullopt) {
        std::cerr << *warning << '\n';
        if (game_ != nullptr) {
            game_->warn(std::move(*warning));
        }
    }
}

void App::draw_scene() {
    if (replay_ != nullptr) {
        replay_->draw(canvas_);
    } else if (game_ != nullptr && game_->has_picture()) {
        game_->draw(canvas_);
    } else {
        draw_backdrop(canvas_, window_.pixels(), clock_);
    }
    Gui::write(canvas_.labels());
}

Choice App::show_screen(float seconds) {
    switch (screen()) {
    case Screen::start: return ask_at_start(settings_, invite_, notice_);
    case Screen::waiting:
        return ask_while_waiting(game_ != nullptr ? "Joining the server..." : "Starting the server...");
    case Screen::error: return ask_after_error(failure_->message);
    case Screen::ending: return ask_before_ending(friends_);
    case Screen::settings:
        return settings_panel_.show(settings_, speaker_.present()) ? Choice::none : Choice::resume;
    case Screen::menu: {
        const link::Player* me = game_->view().me();
        // A host who goes stops the server, which puts every carried haul back in its nodes.
        return ask_in_menu(server_ ? server_->invite() : "", me != nullptr && !server_ ? me->haul : 0);
    }
    case Screen::friends: return friends_panel_.show(game_->view(), *server_) ? Choice::none : Choice::resume;
    case Screen::captures: return show_shelf();
    case Screen::playing: return show_game_panels(seconds);
    case Screen::replay: replay_->show_panels(); return Choice::none;
    default: return Choice::none;
    }
}

Choice App::show_game_panels(float seconds) {
    game_->show_panels(seconds);
    invite_offered_ = invite_offered_ || friends_ > 0 || has_set_out(game_->view());
    if (server_ && !invite_offered_) {
        invite_offered_ = show_invite_offer(server_->invite(), server_->reach());
    }
    return Choice::none;
}

Choice App::show_shelf() {
    const Shelf::Answer answer = shelf_.show();
    if (!answer.file.empty()) {
        open_capture(answer.file);
    }
    return answer.back ? Choice::resume : Choice::none;
}

void App::keep_settings() {
    if (settings_ == saved_ || options_.profile.empty()) {
        return;
    }
    saved_ = settings_;
    if (const Result<Done> saved = save_settings(options_.profile, settings_); !saved) {
        notice_ = saved.error().message;
        std::cerr << notice_ << '\n';
    }
}

} // namespace skerry::view
