#include "client/view/input/text_input.hpp"

#include <SDL.h>

namespace skerry::view {

TextInput::TextInput(std::function<bool(Button)> opens_box) : opens_box_(std::move(opens_box)) {
    // On a desktop, SDL starts with it on.
    allow(false);
    SDL_AddEventWatch(watch, this);
}

TextInput::~TextInput() {
    SDL_DelEventWatch(watch, this);
}

void TextInput::allow(bool wanted) {
    // Only on a change, because either call drops what an input method is composing.
    if (wanted == (SDL_IsTextInputActive() == SDL_TRUE)) {
        return;
    }
    if (wanted) {
        SDL_StartTextInput();
    } else {
        SDL_StopTextInput();
    }
}

int TextInput::watch(void* self, SDL_Event* event) {
    // Other threads' events come here too, but keys come only from the window's.
    if (event->type == SDL_KEYDOWN && event->key.repeat == 0 &&
        static_cast<TextInput*>(self)->opens_box_({Device::key, event->key.keysym.scancode})) {
        allow(true);
    }
    return 0;
}

} // namespace skerry::view
