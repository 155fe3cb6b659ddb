#include "tests/view/app_driver.hpp"
#include "tests/view/programs.hpp"

#include <doctest/doctest.h>

// The whole window, as text boxes and gamepads come and go.

namespace skerry::test {
namespace {

bool takes_text() {
    return SDL_IsTextInputActive() == SDL_TRUE;
}

TEST_CASE(
    "text input is on only while there is a box to type in, and from the very key that opens the chat") {
    const Server server;
    AppDriver driver({});
    CHECK_FALSE(takes_text());
    SDL_SetClipboardText(server.invite().c_str());
    driver.tap(SDL_SCANCODE_V, KMOD_LCTRL);
    CHECK(takes_text());
    driver.tap(SDL_SCANCODE_RETURN);
    REQUIRE(driver.has_character());
    CHECK_FALSE(takes_text());
    driver.tap(SDL_SCANCODE_W);
    CHECK_FALSE(takes_text());

    for (const SDL_Scancode closing : {SDL_SCANCODE_RETURN, SDL_SCANCODE_ESCAPE}) {
        SDL_Event opening = key_event(SDL_SCANCODE_RETURN, true);
        SDL_PushEvent(&opening);
        CHECK(takes_text());
        driver.send(key_event(SDL_SCANCODE_RETURN, false));
        REQUIRE(driver.plays_for(Ticks{8}));
        CHECK(takes_text());
        driver.tap(SDL_SCANCODE_A);
        driver.tap(closing);
        CHECK_FALSE(takes_text());
    }
}

TEST_CASE("what an input method composes reaches the chat, though no key comes before it") {
    const Server server;
    Observer observer(server.invite());
    AppDriver driver({.invite = server.invite()});
    REQUIRE(driver.has_character());
    // A line is heard only by those who have joined.
    REQUIRE(driver.until([&] { return observer.other() != nullptr; }));
    driver.tap(SDL_SCANCODE_RETURN);
    driver.type("한글");
    driver.tap(SDL_SCANCODE_RETURN);
    CHECK(driver.until([&] { return observer.has_heard("한글"); }));
}

TEST_CASE("every gamepad works the menus, whatever was plugged in before it") {
    const Server server;
    AppDriver driver({.invite = server.invite()});
    REQUIRE(driver.has_character());
    SUBCASE("as the first joystick") {}
    SUBCASE("after a wheel") {
        REQUIRE(SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_WHEEL, 1, 1, 0) >= 0);
    }
    for (SDL_Joystick* pad : {plug_gamepad(driver), plug_gamepad(driver)}) {
        tap_on(pad, SDL_CONTROLLER_BUTTON_START, driver);
        REQUIRE(driver.app().screen() == view::Screen::menu);
        // Up comes to rest on Resume, and Settings is below that.
        for (const auto button : {SDL_CONTROLLER_BUTTON_DPAD_UP, SDL_CONTROLLER_BUTTON_DPAD_UP,
                                  SDL_CONTROLLER_BUTTON_DPAD_DOWN, SDL_CONTROLLER_BUTTON_A}) {
            tap_on(pad, button, driver);
        }
        CHECK(driver.app().screen() == view::Screen::settings);
        tap_on(pad, SDL_CONTROLLER_BUTTON_START, driver);
        CHECK(driver.app().screen() == view::Screen::menu);
        tap_on(pad, SDL_CONTROLLER_BUTTON_START, driver);
    }
}

TEST_CASE("an idle gamepad's tremor does not undo the stick of the one in use") {
    view::Devices devices;
    const auto tilt = [&](SDL_JoystickID pad, Sint16 value) {
        devices.handle({.caxis = {.type = SDL_CONTROLLERAXISMOTION,
                                  .which = pad,
                                  .axis = SDL_CONTROLLER_AXIS_LEFTX,
                                  .value = value}},
                       {1, 1});
        return devices.analog().walk.x;
    };
    CHECK(tilt(1, 32767) > 0.9F);
    CHECK(tilt(2, -300) > 0.9F);
    CHECK(tilt(1, 0) == 0);
}

} // namespace
} // namespace skerry::test
