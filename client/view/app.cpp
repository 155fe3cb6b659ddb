#include "client/view/app.hpp"

#include "client/view/settings.hpp"
#include "client/view/ui/backdrop.hpp"
#include "client/view/ui/overlays.hpp"

#include <iostream>

namespace skerry::view {
namespace {

/// Whether the player has left home or seen a land depart, after which the invite offer is in the way.
bool has_left_home(const link::View& view) {
    const link::Player* me = view.me();
    return view.docking.last_shares || (me != nullptr && view.map->under(me->motion.at) != world::Tile::home);
}

Volumes volumes_of(const Settings& settings) {
    const auto share = [](int percent) { return real(percent) / 100; };
    return {share(settings.volume),
            {share(settings.effects_volume), share(settings.cues_volume), share(settings.ambience_volume),
             share(settings.music_volume)}};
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
    play_sound(std::move(notes), seconds);
    check_server_and_link();
    check_recording();

    gui_.begin_frame(gui_input(), devices_.analog().on_pad);
    draw_scene();
    const Choice choice = show_screen(seconds);
    Gui::end_frame();
    if (choice != Choice::none) {
        play_sound(button_sound(), 0);
    }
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
        fail({view.error, view.exit_status}, view.server_stopped && !hosting_);
    } else if (game_->has_world()) {
        friends_ = guide::friends_in(view);
        if (!hosting_ && settings_.last_invite != joining_) {
            settings_.last_invite = joining_;
            settings_.last_server.clear();
        }
        // A scenario has no world, and the board is empty for a moment at each change of land.
        if (!view.board.world_name.empty()) {
            (hosting_ ? settings_.last_world : settings_.last_server) = view.board.world_name;
        }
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

void App::play_sound(std::vector<Note> notes, float seconds) {
    // Music and ambience are heard while their sliders move. The other two are given something to play.
    constexpr float seconds_between_samples = 0.25F;
    const Volumes volumes = volumes_of(settings_);
    seconds_since_sample_ += seconds;
    for (const Bus bus : {Bus::effects, Bus::cues}) {
        if (screen() == Screen::settings && volumes.buses[index_of(bus)] != volumes_.buses[index_of(bus)] &&
            seconds_since_sample_ > seconds_between_samples) {
            std::ranges::copy(sample_of(bus), std::back_inserter(notes));
            seconds_since_sample_ = 0;
        }
    }
    volumes_ = volumes;

    Surroundings surroundings;
    if (game_ != nullptr && game_->has_world()) {
        surroundings = mood_.update(game_->view(), seconds);
    } else if (replay_ != nullptr) {
        surroundings = mood_.update(replay_->view(), seconds);
    } else {
        mood_ = {};
    }
    audio_.update(seconds);
    audio_.play(notes, surroundings, volumes);
}

void App::draw_scene() {
    if (replay_ != nullptr) {
        replay_->draw(canvas_);
    } else if (game_ != nullptr && game_->has_world()) {
        game_->draw(canvas_);
    } else {
        const bool covered =
            screen() == Screen::worlds || screen() == Screen::settings || screen() == Screen::captures;
        draw_backdrop(canvas_, window_.pixels(), clock_, !covered);
    }
    Gui::write(canvas_.labels());
}

Choice App::show_screen(float seconds) {
    switch (screen()) {
    case Screen::start:
        return ask_at_start(settings_, world_to_continue(saved_worlds(), settings_.last_world), notice_);
    case Screen::worlds: return world_picker_.show();
    case Screen::invite: return ask_for_invite(invite_, notice_, devices_.analog().on_pad);
    case Screen::waiting:
        return ask_while_waiting(game_ != nullptr ? "Joining the server..." : "Starting the server...");
    case Screen::error: return host_left_ ? ask_after_host_left() : ask_after_error(failure_->message);
    case Screen::confirm_end: return show_leaving_warning();
    case Screen::settings:
        return settings_panel_.show(settings_, audio_.present(), devices_.analog().on_pad) ? Choice::none
                                                                                           : Choice::resume;
    case Screen::menu: return ask_in_menu(server_ ? &*server_ : nullptr);
    case Screen::friends: return friends_panel_.show(game_->view(), *server_) ? Choice::none : Choice::resume;
    case Screen::captures: return show_capture_picker();
    case Screen::playing: return show_game_panels(seconds);
    case Screen::replay: replay_->show_panels(); return Choice::none;
    default: return Choice::none;
    }
}

Choice App::show_leaving_warning() {
    // The game goes on behind the question, which stays as it was if its reason passes.
    warning_ = leaving_warning().value_or(warning_);
    return ask_before_leaving(warning_);
}

Choice App::show_game_panels(float seconds) {
    game_->show_panels(seconds);
    if (server_ && !game_->panel_open()) {
        // Whoever walks off with a gamepad has no more use for the offer.
        const bool walks_by_pad = devices_.analog().walk != Point{};
        invite_offer_.update(server_->invite(), server_->reach(),
                             friends_ > 0 || walks_by_pad || has_left_home(game_->view()));
        invite_offer_.show(devices_.analog().on_pad && invite_takes_pad());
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
