#include "client/view/app.hpp"

#include "client/view/ui/notices.hpp"
#include "shared/net/text.hpp"

#include <SDL.h>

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
    if (!options_.name.empty() || settings_.name.empty()) {
        settings_.name = net::plain_name(options_.name.empty() ? login_name() : options_.name);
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
    game_.reset();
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
    speaker_.play(notes, real(settings_.volume) / 100);
    watch_server_and_link();
    watch_recording();

    gui_.begin_frame(heed());
    draw_scene();
    const Choice choice = show_screen(seconds);
    Gui::end_frame();
    act_on(choice);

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

void App::take_events() {
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
        if (event.type == SDL_QUIT) {
            go(Choice::quit);
        } else if (event.type == SDL_WINDOWEVENT && event.window.event == SDL_WINDOWEVENT_CLOSE) {
            ask_to_go(Choice::quit);
        } else if (event.type == SDL_DROPFILE) {
            const std::unique_ptr<char, void (*)(void*)> file(event.drop.file, SDL_free);
            // A slip of the mouse must not end a game.
            if (game_ == nullptr && !server_) {
                open_capture(file.get());
            }
        } else {
            route(event);
        }
    }
}

void App::route(const SDL_Event& event) {
    if (event.type == SDL_WINDOWEVENT && event.window.event == SDL_WINDOWEVENT_FOCUS_LOST) {
        if (game_ != nullptr) {
            game_->release_all();
        } else if (replay_ != nullptr) {
            replay_->release_all();
        }
    }
    const std::optional<ButtonChange> change = devices_.handle(event, window_.pixels_per_point());
    if (change && change->down && settings_panel_.capturing()) {
        settings_panel_.capture(change->button, settings_.bindings);
        return;
    }
    // Keys that play the game are not for the panels: the one that opens the chat would be typed into it.
    const bool keys_play = screen() == Screen::playing && !game_->typing();
    const bool key_played =
        event.type == SDL_TEXTINPUT ? last_key_played_ : keys_play && event.type == SDL_KEYDOWN;
    last_key_played_ = event.type == SDL_KEYDOWN ? keys_play : last_key_played_;
    if (!key_played) {
        gui_.handle(event);
    }
    if (change) {
        press(*change);
    }
}

void App::press(ButtonChange change) {
    const bool by_mouse = change.button.device == Device::mouse || change.button.device == Device::wheel;
    if (change.down && by_mouse && Gui::has_pointer()) {
        return;
    }
    if (change.down && settings_.bindings.action(change.button) == Action::menu) {
        escape();
    } else if (game_ != nullptr) {
        game_->press(change, devices_.pointing(), screen() == Screen::playing);
    } else if (screen() == Screen::replay) {
        replay_->press(change, devices_.pointing().pointer);
    }
}

void App::escape() {
    if (screen() == Screen::replay) {
        go(Choice::leave);
    } else if (screen() == Screen::playing && !game_->typing()) {
        overlay_ = Screen::menu;
    } else if (screen() != Screen::closed) {
        act_on(Choice::resume);
    }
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

Heed App::heed() const {
    if (screen() == Screen::playing) {
        return game_->opening_chat() ? Heed::later : Heed::pointer;
    }
    return screen() == Screen::replay || settings_panel_.capturing() ? Heed::pointer : Heed::navigation;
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
        return ask_in_menu(server_ ? server_->invite() : "", me != nullptr ? me->haul : 0);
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

void App::act_on(Choice choice) {
    switch (choice) {
    case Choice::host: host(); break;
    case Choice::join:
        if (const Result<net::Invite> invite = net::parse_invite(invite_)) {
            join(invite_);
        } else {
            notice_ = invite.error().message;
        }
        break;
    case Choice::rejoin: join(settings_.last_invite); break;
    case Choice::try_again:
        if (hosting_) {
            host();
        } else {
            joining_.empty() ? replay_as_asked() : join(joining_);
        }
        break;
    case Choice::captures:
        shelf_ = Shelf(options_.capture_dir);
        overlay_ = Screen::captures;
        break;
    case Choice::friends:
        friends_panel_ = {};
        overlay_ = Screen::friends;
        break;
    case Choice::settings: overlay_ = Screen::settings; break;
    case Choice::resume: overlay_.reset(); break;
    case Choice::leave:
    case Choice::quit: ask_to_go(choice); break;
    case Choice::end_game: go(way_out_); break;
    case Choice::none: break;
    }
}

void App::host() {
    hosting_ = true;
    failure_.reset();
    if (server_) {
        return;
    }
    if (Result<HostedServer> started =
            HostedServer::start(options_.server_program, options_.server_options)) {
        server_ = std::move(*started);
        invite_offered_ = false;
        friends_ = 0;
    } else {
        fail({started.error().message, core::exit_status::failed});
    }
}

void App::join(const std::string& invite) {
    joining_ = invite;
    failure_.reset();
    notice_.clear();
    const auto usable = [this](const auto& result) {
        if (!result) {
            fail({result.error().message, core::exit_status::bad_input});
        }
        return static_cast<bool>(result);
    };
    const Result<net::Invite> parsed = net::parse_invite(invite);
    const Result<net::Identity> identity =
        options_.profile.empty() ? Error{no_profile_message} : net::Identity::from_profile(options_.profile);
    const Result<net::KeyLog> key_log = net::KeyLog::open(options_.key_log);
    if (!usable(parsed) || !usable(identity) || !usable(key_log)) {
        return;
    }
    if (const auto recording = recording_ ? recording_ : link::Recording::start(options_.record);
        usable(recording)) {
        recording_ = *recording;
        joining_ = parsed->text();
        settings_.name = net::plain_name(settings_.name);
        game_ = std::make_unique<Game>(net::JoinRequest{*parsed, *identity, settings_.name, *key_log},
                                       settings_, recording_.get());
    }
}

void App::replay_as_asked() {
    failure_.reset();
    Result<std::unique_ptr<Replay>> opened = Replay::open(options_.replay, settings_);
    if (!opened) {
        fail({opened.error().message, core::exit_status::bad_input});
        return;
    }
    replay_ = std::move(*opened);
    replay_->begin_at(link::Time{options_.at_seconds},
                      !options_.screenshot.empty() && options_.after_seconds == 0);
}

void App::open_capture(const std::filesystem::path& file) {
    Result<std::unique_ptr<Replay>> opened = Replay::open(file, settings_);
    if (opened) {
        go(Choice::leave);
        replay_ = std::move(*opened);
        return;
    }
    if (overlay_ != Screen::captures) {
        act_on(Choice::captures);
    }
    shelf_.complain(opened.error().message);
}

void App::fail(Failure failure) {
    std::cerr << failure.message << '\n';
    failure_ = std::move(failure);
    game_.reset();
    settings_panel_ = {};
    if (overlay_ != Screen::closed) {
        overlay_.reset();
    }
}

void App::ask_to_go(Choice way) {
    if (server_ && friends_ > 0) {
        way_out_ = way;
        overlay_ = Screen::ending;
        settings_panel_ = {};
    } else {
        go(way);
    }
}

void App::go(Choice way) {
    game_.reset();
    server_.reset();
    replay_.reset();
    hosting_ = false;
    if (way == Choice::quit) {
        overlay_ = Screen::closed;
    } else {
        overlay_.reset();
        failure_.reset();
    }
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
