#include "client/view/input/devices.hpp"

#include <SDL.h>

namespace skerry::view {
namespace {

constexpr float dead_zone = 0.22F;
constexpr float trigger_point = 0.4F;

/// Rescales a stick to be 0 at the dead zone's edge, and 1 just short of the rim, which worn sticks miss.
Point past_dead_zone(Point stick) {
    const float tilt = length(stick);
    return tilt > dead_zone ? stick * (fraction(tilt - dead_zone, 0.95F - dead_zone) / tilt) : Point{};
}

} // namespace

std::optional<ButtonChange> Devices::handle(const SDL_Event& event, Point pixels_per_point) {
    const auto point_at = [&](int x, int y) {
        analog_.pointer = Point{real(x), real(y)} * pixels_per_point;
        analog_.on_pad = false;
    };
    switch (event.type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        analog_.on_pad = false;
        if (event.key.repeat == 0) {
            return ButtonChange{{Device::key, event.key.keysym.scancode}, event.type == SDL_KEYDOWN};
        }
        break;
    case SDL_MOUSEMOTION: point_at(event.motion.x, event.motion.y); break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        point_at(event.button.x, event.button.y);
        return ButtonChange{{Device::mouse, event.button.button}, event.type == SDL_MOUSEBUTTONDOWN};
    case SDL_MOUSEWHEEL:
        if (event.wheel.y != 0) {
            return ButtonChange{{Device::wheel, core::sign(event.wheel.y)}, true};
        }
        break;
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
        analog_.on_pad = true;
        return ButtonChange{{Device::pad, event.cbutton.button}, event.type == SDL_CONTROLLERBUTTONDOWN};
    case SDL_CONTROLLERAXISMOTION:
        return move_axis(event.caxis.which, event.caxis.axis,
                         real(event.caxis.value) / SDL_JOYSTICK_AXIS_MAX);
    case SDL_CONTROLLERDEVICEADDED: plug(event.cdevice.which); break;
    // SDL has already centred a removed gamepad's sticks and released its buttons.
    case SDL_CONTROLLERDEVICEREMOVED:
        pads_.erase(event.cdevice.which);
        axes_.erase(event.cdevice.which);
        break;
    default: break;
    }
    return std::nullopt;
}

std::optional<ButtonChange> Devices::move_axis(std::int32_t pad, int axis, float value) {
    if (axis >= std::ssize(axes_[pad])) {
        return std::nullopt;
    }
    const bool pulled_before = strongest_axes()[axis] > trigger_point;
    axes_[pad][axis] = value;
    const Axes axes = strongest_axes();
    analog_.walk = past_dead_zone({axes[SDL_CONTROLLER_AXIS_LEFTX], axes[SDL_CONTROLLER_AXIS_LEFTY]});
    analog_.aim = past_dead_zone({axes[SDL_CONTROLLER_AXIS_RIGHTX], axes[SDL_CONTROLLER_AXIS_RIGHTY]});
    analog_.on_pad = analog_.on_pad || std::abs(value) > dead_zone;
    if (axis >= SDL_CONTROLLER_AXIS_TRIGGERLEFT && pulled_before != (axes[axis] > trigger_point)) {
        return ButtonChange{{Device::trigger, axis}, !pulled_before};
    }
    return std::nullopt;
}

Devices::Axes Devices::strongest_axes() const {
    Axes strongest{};
    for (const auto& [pad, axes] : axes_) {
        for (std::size_t i = 0; i < axes.size(); ++i) {
            strongest[i] = std::abs(axes[i]) > std::abs(strongest[i]) ? axes[i] : strongest[i];
        }
    }
    return strongest;
}

void Devices::plug(int index) {
    if (SDL_GameController* pad = SDL_GameControllerOpen(index); pad != nullptr) {
        pads_[SDL_JoystickGetDeviceInstanceID(index)] =
            std::shared_ptr<SDL_GameController>(pad, SDL_GameControllerClose);
    }
}

TextInput::TextInput(std::function<bool(Button)> opens_box) : opens_box_(std::move(opens_box)) {
    // On a desktop, SDL starts with text input on.
    allow(false);
    SDL_AddEventWatch(watch, this);
}

TextInput::~TextInput() {
    SDL_DelEventWatch(watch, this);
}

void TextInput::allow(bool wanted) {
    // SDL is called only for a change, because either call drops what an input method is composing.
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
    // Other threads' events come here too, but keys come only from the window's thread.
    if (event->type == SDL_KEYDOWN && event->key.repeat == 0 &&
        static_cast<TextInput*>(self)->opens_box_({Device::key, event->key.keysym.scancode})) {
        allow(true);
    }
    return 0;
}

} // namespace skerry::view
