#include "tests/view/app_driver.hpp"
#include "tests/view/scene_fixture.hpp"

#include <doctest/doctest.h>

namespace skerry::test {
namespace {

struct InputFixture {
    view::Bindings bindings = view::Bindings::defaults();
    view::Devices devices;
    view::Controls controls{bindings};
    view::Point place{20.3F, 15.7F};
    view::Camera camera{place, {1280, 720}, 1};
    float display_scale = 1;

    void feed(const SDL_Event& event) {
        if (const auto change = devices.handle(event, {display_scale, display_scale})) {
            controls.change(*change);
        }
    }
    world::Input take() {
        for (SDL_Event event; SDL_WasInit(SDL_INIT_EVENTS) != 0 && SDL_PollEvent(&event) != 0;) {
            feed(event);
        }
        return controls.take(devices.analog(), camera, place, 3);
    }
};

TEST_CASE_FIXTURE(InputFixture,
                  "aim points at what the pointer is on, at any window size, display scale and zoom") {
    for (const view::Point points : {view::Point{1280, 720}, {801, 613}, {600, 1000}, {2560, 1080}}) {
        for (const float scale : {1.0F, 1.25F, 1.5F, 2.0F, 3.0F}) {
            display_scale = scale;
            camera = view::Camera(place, points * scale, scale == 2 ? 1.5F : 1.0F);
            for (int degrees = 0; degrees < 360; degrees += 25) {
                const Angle wanted = Angle::from_degrees(degrees);
                const view::Point pixel = camera.to_pixels(place + view::polar(view::radians(wanted), 5));
                feed(motion_event(pixel * (1 / scale) + view::Point{0.5F, 0.5F}));
                CHECK(within(take().aim, wanted, Angle::from_degrees(0.4)));
            }
        }
    }
}

TEST_CASE_FIXTURE(InputFixture,
                  "keys go by their place on the keyboard, whatever letter the layout gives them") {
    SDL_Event azerty_z = key_event(SDL_SCANCODE_W, true);
    azerty_z.key.keysym.sym = SDLK_z;
    feed(azerty_z);
    feed(key_event(SDL_SCANCODE_D, true));
    const world::Input input = take();
    CHECK(input.move_x == 127);
    CHECK(input.move_y == -127);
    controls.release_all();
    CHECK(take() == controls.neutral());
}

TEST_CASE_FIXTURE(InputFixture,
                  "a press shorter than a frame counts once, and a held ready key toggles once") {
    feed(click_event({}, true));
    feed(click_event({}, false));
    feed(key_event(SDL_SCANCODE_R, true));
    feed(key_event(SDL_SCANCODE_SPACE, true));
    const world::Input first = take();
    CHECK((first.strike && first.toggle_ready && first.dodge));
    const world::Input second = take();
    CHECK((!second.strike && !second.toggle_ready && second.dodge));
}

TEST_CASE_FIXTURE(InputFixture, "digits and the wheel select among the techniques that there are") {
    feed(key_event(SDL_SCANCODE_3, true));
    CHECK(index_of(take().technique) == 2);
    feed(key_event(SDL_SCANCODE_7, true));
    CHECK(index_of(take().technique) == 2);
    feed({.wheel = {.type = SDL_MOUSEWHEEL, .y = -1}});
    CHECK(index_of(take().technique) == 0);
    feed({.wheel = {.type = SDL_MOUSEWHEEL, .y = 1}});
    CHECK(index_of(take().technique) == 2);
}

TEST_CASE_FIXTURE(InputFixture, "binding a button that is in use swaps the two actions") {
    bindings.bind(view::Action::dodge, {view::Device::mouse, SDL_BUTTON_RIGHT});
    feed(click_event({}, true, SDL_BUTTON_RIGHT));
    const world::Input input = take();
    CHECK((input.dodge && !input.cast));
    CHECK(bindings.action({view::Device::key, SDL_SCANCODE_SPACE}) == view::Action::cast);
}

TEST_CASE(
    "a gamepad plugged in during play walks, aims and fights, and unplugging it lets go of everything") {
    const view::Window window = headless_window({640, 400});
    InputFixture fixture;
    const int index = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX,
                                                SDL_CONTROLLER_BUTTON_MAX, 0);
    REQUIRE(index >= 0);
    fixture.take();
    SDL_Joystick* pad = SDL_JoystickFromInstanceID(SDL_JoystickGetDeviceInstanceID(index));
    REQUIRE(pad != nullptr);

    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTX, 4000);
    CHECK(fixture.take().move_x == 0);

    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTX, -32768);
    world::Input input = fixture.take();
    CHECK(input.move_x == -127);
    CHECK(input.aim == core::half_turn);

    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_RIGHTY, 32767);
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, 32767);
    SDL_JoystickSetVirtualButton(pad, SDL_CONTROLLER_BUTTON_A, 1);
    input = fixture.take();
    CHECK(input.aim == core::quarter_turn);
    CHECK((input.strike && input.dodge));
    CHECK(fixture.controls.label(view::Action::strike) == "RT");

    SDL_JoystickDetachVirtual(index);
    input = fixture.take();
    CHECK(input == fixture.controls.neutral());
}

} // namespace
} // namespace skerry::test
