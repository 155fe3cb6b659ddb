#pragma once

#include "client/view/app.hpp"
#include "tests/support/files.hpp"
#include "tests/view/events.hpp"

#include <functional>

namespace skerry::test {

enum class Side : std::int8_t { left = -1, right = 1 };

/// The whole app on SDL's dummy driver, with a player at it.
class Sitting {
public:
    /// The profile is a fresh one unless the options name one.
    explicit Sitting(view::Options options);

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

} // namespace skerry::test
