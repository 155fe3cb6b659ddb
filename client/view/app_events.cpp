#include "client/view/app.hpp"

#include <SDL.h>

// Who gets each of SDL's events: the panels, the game or a replay.

namespace skerry::view {

void App::take_events() {
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
        if (event.type == SDL_QUIT) {
            go(Choice::quit);
        } else if (event.type == SDL_WINDOWEVENT && event.window.event == SDL_WINDOWEVENT_CLOSE) {
            ask_to_go(Choice::quit);
        } else if (event.type == SDL_AUDIODEVICEADDED && event.adevice.iscapture == 0) {
            speaker_.open_if_silent();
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
    // A key's own text comes with it. Later text is an input method's, which sends no keys before it.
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

bool App::opens_chat(Button button) const {
    return screen() == Screen::playing && settings_.bindings.action(button) == Action::chat;
}

Heed App::heed() const {
    if (screen() == Screen::playing) {
        return game_->opening_chat() ? Heed::later : Heed::pointer;
    }
    return screen() == Screen::replay || settings_panel_.capturing() ? Heed::pointer : Heed::navigation;
}

} // namespace skerry::view
