#include "client/link/command_line/arguments.hpp"
#include "client/link/command_line/outputs.hpp"
#include "client/view/app.hpp"
#include "shared/platform/process.hpp"
#include "shared/text/text.hpp"

#include <iostream>
#include <utility>

// The part of App that moves between screens: into a game or a replay, and out again.

namespace skerry::view {

void App::act_on(Choice choice) {
    switch (choice) {
    case Choice::carry_on:
        world_ = {world_to_continue(saved_worlds(), settings_.last_world)->name};
        host();
        break;
    case Choice::worlds:
        world_picker_ = WorldPicker(saved_worlds(), settings_.last_world);
        overlay_ = Screen::worlds;
        break;
    case Choice::host:
        world_ = world_picker_.choice();
        overlay_.reset();
        host();
        break;
    case Choice::invite: open_invite_box(false); break;
    case Choice::join:
        if (const Result<net::Invite> invite = link::read_invite(invite_)) {
            overlay_.reset();
            join(invite_);
        } else {
            notice_ = invite.error().message;
        }
        break;
    case Choice::rejoin: join(settings_.last_invite); break;
    case Choice::try_again: try_again(); break;
    case Choice::captures:
        picker_ = CapturePicker(options_.capture_dir);
        overlay_ = Screen::captures;
        break;
    case Choice::friends:
        friends_panel_ = {};
        overlay_ = Screen::friends;
        break;
    case Choice::settings: overlay_ = Screen::settings; break;
    case Choice::resume:
        if (overlay_ == Screen::invite) {
            notice_.clear();
        }
        // In a game the settings are opened from the menu, so that is where they lead back to.
        overlay_ =
            overlay_ == Screen::settings && game_ != nullptr ? std::optional(Screen::menu) : std::nullopt;
        break;
    case Choice::leave:
    case Choice::quit: ask_to_leave(choice); break;
    case Choice::end_game: leave_to(exit_choice_); break;
    case Choice::none: break;
    }
}

void App::try_again() {
    if (hosting_) {
        host();
    } else if (joining_.empty()) {
        open_replay_option();
    } else {
        join(joining_);
    }
}

const std::vector<SavedWorld>& App::saved_worlds() {
    if (!saved_worlds_) {
        saved_worlds_ = HostedServer::worlds(options_.server_program, options_.server_options);
    }
    return *saved_worlds_;
}

void App::host() {
    hosting_ = true;
    failure_.reset();
    if (server_) {
        return;
    }
    // A desktop keeps what its programs print, in the journal or a file, where an invite does not belong.
    const platform::OutputKind output = platform::standard_output_kind();
    const bool print_invite =
        output == platform::OutputKind::terminal || (output == platform::OutputKind::other && options_.host);
    const auto server_options = HostedServer::with_settings(
        options_.server_program,
        world_ ? with_world(options_.server_options, *world_) : options_.server_options, settings_);
    if (!server_options) {
        fail({server_options.error().message, core::exit_status::bad_input});
    } else if (Result<HostedServer> started =
                   HostedServer::start(options_.server_program, *server_options, print_invite)) {
        server_ = std::move(*started);
        invite_offer_ = {};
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
    const Result<net::Invite> parsed = link::read_invite(invite);
    const Result<net::Identity> identity =
        options_.profile.empty() ? Error{no_profile_message} : net::Identity::from_profile(options_.profile);
    if (!usable(parsed) || !usable(identity)) {
        return;
    }
    const Result<net::KeyLog> key_log = link::open_key_log(options_.key_log, options_.force);
    if (!usable(key_log)) {
        return;
    }
    if (const auto recording =
            recording_ ? recording_ : link::Recording::start(options_.record, {.force = options_.force});
        usable(recording)) {
        recording_ = *recording;
        joining_ = parsed->text();
        settings_.name = text::plain_name(settings_.name);
        game_ = std::make_unique<Game>(net::JoinRequest{.invite = *parsed,
                                                        .identity = *identity,
                                                        .name = settings_.name,
                                                        .key_log = *key_log,
                                                        .profile = options_.profile},
                                       settings_, recording_.get());
    }
}

void App::open_replay_option() {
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
        leave_to(Choice::leave);
        replay_ = std::move(*opened);
        return;
    }
    if (overlay_ != Screen::captures) {
        act_on(Choice::captures);
    }
    picker_.show_error(opened.error().message);
}

void App::fail(Failure failure, bool host_left) {
    host_left_ = host_left;
    std::cerr << failure.message << '\n';
    failure_ = std::move(failure);
    game_.reset();
    settings_panel_ = {};
    if (overlay_ != Screen::closed) {
        overlay_.reset();
    }
}

void App::ask_to_leave(Choice choice) {
    if (const std::optional<LeavingWarning> warning = leaving_warning()) {
        warning_ = *warning;
        exit_choice_ = choice;
        overlay_ = Screen::confirm_end;
        settings_panel_ = {};
    } else {
        leave_to(choice);
    }
}

std::optional<LeavingWarning> App::leaving_warning() const {
    if (game_ != nullptr && game_->has_world()) {
        return warning_before_leaving(game_->view(), server_.has_value());
    }
    // A host whose own connection has failed may still have friends on the server.
    return server_ && friends_ > 0 ? std::optional(warning_of_ending(friends_, "")) : std::nullopt;
}

void App::end_game() {
    // Stopping the server returns carried hauls to their nodes. Leaving it first would lose the host's haul.
    server_.reset();
    game_.reset();
}

void App::leave_to(Choice choice) {
    end_game();
    replay_.reset();
    settings_panel_ = {};
    hosting_ = false;
    saved_worlds_.reset();
    if (choice == Choice::quit) {
        overlay_ = Screen::closed;
    } else {
        overlay_.reset();
        failure_.reset();
    }
}

} // namespace skerry::view
