#include "client/view/app.hpp"

#include <SDL.h>

// The part of App that routes each of SDL's events to the panels, the game or a replay.

namespace skerry::view {

void App::take_events() {
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
        if (event.type == SDL_QUIT) {
            leave_to(Choice::quit);
        } else if (event.type == SDL_WINDOWEVENT && event.window.event == SDL_WINDOWEVENT_CLOSE) {
            ask_to_leave(Choice::quit);
        } else if (event.type == SDL_AUDIODEVICEADDED && event.adevice.iscapture == 0) {
            audio_.open_if_silent();
        } else if (event.type == SDL_DROPFILE) {
            const std::unique_ptr<char, void (*)(void*)> file(event.drop.file, SDL_free);
            // A file dropped by accident must not end a game.
            if (game_ == nullptr && !server_) {
                open_capture(file.get());
            }
        } else {
            route(event);
        }
    }
    // A key's text arrives in the same batch as the key. Any later text comes from an input method.
    last_key_played_ = false;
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
    if (event.type == SDL_KEYDOWN && screen() == Screen::start && !Gui::wants_text() &&
        event.key.keysym.scancode == SDL_SCANCODE_V && (event.key.keysym.mod & KMOD_CTRL) != 0) {
        open_invite_box(true);
        return;
    }
    // The panels must not get the game's keys, or the key that opens the chat would be typed into it.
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
    if (change.down && (by_mouse ? Gui::has_pointer() : press_in_dialog(change.button))) {
        return;
    }
    if (change.down && settings_.bindings.action(change.button) == Action::menu) {
        escape();
    } else if (game_ != nullptr) {
        game_->press(change, devices_.analog(), screen() == Screen::playing);
    } else if (screen() == Screen::replay) {
        replay_->press(change, devices_.analog().pointer);
    }
}

bool App::press_in_dialog(Button button) {
    const auto is = [button](SDL_GameControllerButton code) { return button == Button{Device::pad, code}; };
    const bool turns = is(SDL_CONTROLLER_BUTTON_LEFTSHOULDER) || is(SDL_CONTROLLER_BUTTON_RIGHTSHOULDER);
    if (is(SDL_CONTROLLER_BUTTON_B) && can_go_back()) {
        act_on(Choice::resume);
    } else if (turns && screen() == Screen::settings && !Gui::editing()) {
        settings_panel_.turn(is(SDL_CONTROLLER_BUTTON_RIGHTSHOULDER));
    } else if (is(SDL_CONTROLLER_BUTTON_A) && invite_takes_pad()) {
        invite_offer_.copy();
    } else if (is(SDL_CONTROLLER_BUTTON_B) && invite_takes_pad()) {
        invite_offer_.close();
    } else {
        return false;
    }
    return true;
}

bool App::invite_takes_pad() const {
    return screen() == Screen::playing && server_ && invite_offer_.is_open() && !game_->panel_open() &&
           guide::is_home(game_->view());
}

void App::escape() {
    if (screen() == Screen::replay) {
        leave_to(Choice::leave);
    } else if (screen() == Screen::playing && !game_->typing()) {
        if (!game_->close_panel()) {
            invite_offer_.close();
            overlay_ = Screen::menu;
        }
    } else if (screen() != Screen::closed) {
        act_on(Choice::resume);
    }
}

bool App::can_go_back() const {
    return overlay_ && overlay_ != Screen::closed && !Gui::editing();
}

void App::open_invite_box(bool pasted) {
    const std::unique_ptr<char, void (*)(void*)> copied(SDL_GetClipboardText(), SDL_free);
    if (copied != nullptr && (pasted || net::parse_invite(copied.get()))) {
        invite_ = copied.get();
    }
    notice_.clear();
    overlay_ = Screen::invite;
}

bool App::opens_chat(Button button) const {
    return screen() == Screen::playing && settings_.bindings.action(button) == Action::chat;
}

GuiInput App::gui_input() const {
    if (screen() == Screen::playing) {
        return game_->opening_chat() ? GuiInput::deferred : GuiInput::pointer;
    }
    return screen() == Screen::replay || settings_panel_.capturing() ? GuiInput::pointer
                                                                     : GuiInput::navigation;
}

} // namespace skerry::view
