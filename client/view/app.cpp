#include "client/view/app.hpp"

#include "client/view/settings.hpp"
#include "client/view/ui/overlays.hpp"

#include <iostream>

namespace skerry::view {
namespace {

/// Whether the player has left home or seen a land depart, after which the invite offer is in the way.
bool has_left_home(const link::View& view) {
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
        open_replay_option();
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
        check_recording();
    }
    save_changed_settings();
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
    if (game_ != nullptr && game_->has_world()) {
        return Screen::playing;
    }
    return game_ != nullptr || server_ ? Screen::waiting : Screen::start;
}

void App::update(float seconds) {
    clock_ += seconds;
    take_events();
    std::vector<Note> notes;
    if (game_ != nullptr) {
        const bool has_focus = screen() == Screen::playing && !window_.hidden();
        notes = game_->update(devices_.analog(), has_focus, window_.pixels(), seconds);
    } else if (replay_ != nullptr) {
        notes = replay_->update(devices_.analog(), window_.pixels(), seconds);
    }
    audio_.update(seconds);
    audio_.play(notes, real(settings_.volume) / 100);
    check_server_and_link();
    check_recording();

    gui_.begin_frame(gui_input());
    draw_scene();
    const Choice choice = show_screen(seconds);
    Gui::end_frame();
    act_on(choice);
    TextInput::allow(Gui::wants_text() || (screen() == Screen::playing && game_->typing()));

    if (fullscreen_ != settings_.fullscreen) {
        fullscreen_ = settings_.fullscreen;
        window_.set_fullscreen(fullscreen_);
    }
    // Settings are saved only during play, so not while a slider is dragged or a name is typed.
    if (screen() == Screen::playing) {
        save_changed_settings();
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

void App::check_server_and_link() {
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
    } else if (game_->has_world()) {
        friends_ = std::ranges::count_if(
            view.roster, [&](const replica::Member& member) { return member.seat != view.seat; });
        settings_.last_invite = hosting_ ? settings_.last_invite : joining_;
    }
}

void App::check_recording() {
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
    } else if (game_ != nullptr && game_->has_world()) {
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
    case Screen::confirm_end: return ask_before_ending(friends_);
    case Screen::settings:
        return settings_panel_.show(settings_, audio_.present()) ? Choice::none : Choice::resume;
    case Screen::menu: {
        const link::Player* me = game_->view().me();
        // A host loses no haul: leaving stops the server, which puts every carried haul back in its nodes.
        return ask_in_menu(server_ ? &*server_ : nullptr, me != nullptr && !server_ ? me->haul : 0);
    }
    case Screen::friends: return friends_panel_.show(game_->view(), *server_) ? Choice::none : Choice::resume;
    case Screen::captures: return show_capture_picker();
    case Screen::playing: return show_game_panels(seconds);
    case Screen::replay: replay_->show_panels(); return Choice::none;
    default: return Choice::none;
    }
}

Choice App::show_game_panels(float seconds) {
    game_->show_panels(seconds);
    if (server_ && !game_->panel_open()) {
        invite_offer_.update(server_->invite(), server_->reach(),
                             friends_ > 0 || has_left_home(game_->view()));
        invite_offer_.show();
    }
    return Choice::none;
}

Choice App::show_capture_picker() {
    const CapturePicker::Answer answer = picker_.show();
    if (!answer.file.empty()) {
        open_capture(answer.file);
    }
    return answer.back ? Choice::resume : Choice::none;
}

void App::save_changed_settings() {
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
