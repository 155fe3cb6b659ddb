#pragma once

#include "client/view/app.hpp"
#include "client/view/draw/geometry.hpp"
#include "tests/support/files.hpp"

#include <SDL.h>

#include <functional>

namespace skerry::test {

// These make SDL's events as a keyboard and a mouse would.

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

/// `first_of_three` is the left button in a row of three.
enum class Side : std::int8_t { first_of_three = -7, left = -1, right = 1 };

/// Runs the whole App on SDL's dummy driver, and lets a test press keys and click as a player would.
class AppDriver {
public:
    /// The profile is a fresh one unless the options name one.
    explicit AppDriver(view::Options options);

    view::App& app() { return app_; }
    const link::View& view() const { return app_.game()->view(); }

    /// Runs frames until the condition holds.
    bool until(const std::function<bool()>& condition);
    bool reaches(view::Screen screen);
    bool has_character();
    /// Waits until that many more ticks have been shown.
    bool plays_for(Ticks ticks);

    void send(SDL_Event event);
    void tap(SDL_Scancode key, SDL_Keymod modifiers = KMOD_NONE);
    void type(std::string_view text);
    void click(view::Point at);
    /// Finds a button of the dialog by its colour, counting rows from the bottom, and clicks it.
    void press_button(int rows_up, Side side = Side::left);
    void ask_to_close();

private:
    view::Options for_test(view::Options options) const;
    void settle();

    TempDir profile_;
    view::App app_;
};

/// Attaches a virtual gamepad, which the window opens as it would a real one.
SDL_Joystick* plug_gamepad(AppDriver& driver);
void tap_on(SDL_Joystick* pad, SDL_GameControllerButton button, AppDriver& driver);

} // namespace skerry::test
