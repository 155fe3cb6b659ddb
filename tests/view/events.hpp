#pragma once

#include "client/view/draw/point.hpp"

#include <SDL.h>

// SDL's events as a keyboard and a mouse would make them.

namespace skerry::test {

inline SDL_Event key_event(SDL_Scancode key, bool down, SDL_Keymod modifiers = KMOD_NONE) {
    return {.key = {.type = down ? SDL_KEYDOWN : SDL_KEYUP,
                    .keysym = {.scancode = key, .mod = static_cast<Uint16>(modifiers)}}};
}

inline SDL_Event motion_event(view::Point at) {
    return {.motion = {.type = SDL_MOUSEMOTION, .x = static_cast<int>(at.x), .y = static_cast<int>(at.y)}};
}

inline SDL_Event click_event(view::Point at, bool down, Uint8 button = SDL_BUTTON_LEFT) {
    return {.button = {.type = down ? SDL_MOUSEBUTTONDOWN : SDL_MOUSEBUTTONUP,
                       .button = button,
                       .x = static_cast<int>(at.x),
                       .y = static_cast<int>(at.y)}};
}

} // namespace skerry::test
