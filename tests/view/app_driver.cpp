#include "tests/view/app_driver.hpp"

#include "tests/support/process.hpp"
#include "tests/view/scene_fixture.hpp"

#include <doctest/doctest.h>

#include <thread>

namespace skerry::test {

AppDriver::AppDriver(view::Options options)
    : app_(for_test(std::move(options)), headless_window({900, 540})) {
    settle();
}

bool AppDriver::until(const std::function<bool()>& condition) {
    return eventually([&] {
        // A tick's worth of rest between frames leaves the processor to the server.
        std::this_thread::sleep_for(std::chrono::milliseconds(30));
        app_.update(1.0F / 30);
        return condition();
    });
}

bool AppDriver::reaches(view::Screen screen) {
    const bool reached = until([&] { return app_.screen() == screen; });
    settle();
    return reached;
}

bool AppDriver::has_character() {
    return reaches(view::Screen::playing) && until([&] { return view().me() != nullptr; });
}

bool AppDriver::plays_for(Ticks ticks) {
    const Ticks end = view().whole_tick() + ticks;
    return until([&] { return view().whole_tick() >= end; });
}

void AppDriver::send(SDL_Event event) {
    SDL_PushEvent(&event);
    app_.update(0);
}

void AppDriver::tap(SDL_Scancode key, SDL_Keymod modifiers) {
    SDL_Event down = key_event(key, true, modifiers);
    SDL_PushEvent(&down);
    send(key_event(key, false));
    settle();
}

void AppDriver::type(std::string_view text) {
    SDL_Event event{.text = {.type = SDL_TEXTINPUT}};
    REQUIRE(text.size() < sizeof event.text.text);
    text.copy(event.text.text, text.size());
    send(event);
}

void AppDriver::click(view::Point at) {
    send(motion_event(at));
    send(click_event(at, true));
    send(click_event(at, false));
    settle();
}

void AppDriver::press_button(int rows_up, Side side) {
    send(motion_event({}));
    settle();
    const view::Image image = app_.capture();
    const auto is_face = [](view::Colour colour) {
        return colour == view::darker(view::paint::sea_glass, 0.62F) ||
               colour == view::darker(view::paint::sea_glass, 0.45F);
    };
    view::Point at{view::real(image.width) / 2 + 16 * view::real(static_cast<int>(side)),
                   view::real(image.height) - 1};
    for (int row = 0; at.y > 0; --at.y) {
        if (is_face(image.at(at)) && row++ == rows_up) {
            click(at - view::Point{0, 8});
            return;
        }
        // To the top of this button, or nowhere if it is not on one.
        for (const bool on_one = is_face(image.at(at)); on_one && at.y > 1 && image.at(at).g > 70;) {
            --at.y;
        }
    }
    FAIL("the dialog has no such button");
}

void AppDriver::ask_to_close() {
    send({.window = {.type = SDL_WINDOWEVENT, .event = SDL_WINDOWEVENT_CLOSE}});
    settle();
}

view::Options AppDriver::for_test(view::Options options) const {
    options.profile = options.profile.empty() ? profile_.path() : options.profile;
    options.server_program = program("skerry-server");
    // The start screen lists the saved worlds, which must not be those of whoever runs the tests.
    if (options.server_options.empty()) {
        options.server_options = {"--bind", "127.0.0.1", "--port", "0", "--state-dir", profile_ / "state"};
    }
    return options;
}

void AppDriver::settle() {
    for (int frame = 0; frame < 4; ++frame) {
        app_.update(0);
    }
}

SDL_Joystick* plug_gamepad(AppDriver& driver) {
    const int index = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX,
                                                SDL_CONTROLLER_BUTTON_MAX, 0);
    driver.app().update(0);
    SDL_Joystick* pad = SDL_JoystickFromInstanceID(SDL_JoystickGetDeviceInstanceID(index));
    REQUIRE(pad != nullptr);
    return pad;
}

void tap_on(SDL_Joystick* pad, SDL_GameControllerButton button, AppDriver& driver) {
    for (const int state : {SDL_PRESSED, SDL_RELEASED}) {
        SDL_JoystickSetVirtualButton(pad, button, static_cast<Uint8>(state));
        for (int frame = 0; frame < 3; ++frame) {
            driver.app().update(0);
        }
    }
}

} // namespace skerry::test
