#pragma once

#include "client/view/draw/geometry.hpp"
#include "client/view/input/bindings.hpp"

#include <functional>
#include <map>
#include <memory>

union SDL_Event;

namespace skerry::view {

struct ButtonChange {
    Button button;
    bool down = false;
};

/// The current positions of the mouse pointer and the gamepad's sticks.
struct AnalogInput {
    Point pointer; ///< In pixels.
    Point walk;    ///< Each stick has a length of at most 1, and is zero within its dead zone.
    Point aim;
    bool on_pad = false; ///< Whether a gamepad was touched more recently than the keyboard or mouse.
};

/// Turns SDL's keyboard, mouse and gamepad events into buttons and directions. Gamepads can be hot-plugged.
class Devices {
public:
    /// `pixels_per_point` is the display's scale: mouse events are in points, but drawing is in pixels.
    std::optional<ButtonChange> handle(const SDL_Event& event, Point pixels_per_point);
    const AnalogInput& analog() const { return analog_; }

private:
    using Axes = std::array<float, 6>;

    std::optional<ButtonChange> move_axis(std::int32_t pad, int axis, float value);
    /// Returns, for each axis, the value from the gamepad that has it furthest from rest.
    Axes strongest_axes() const;
    void plug(int index);

    std::map<std::int32_t, std::shared_ptr<void>> pads_; ///< SDL sends events only for open gamepads.
    std::map<std::int32_t, Axes> axes_; ///< Per gamepad, so an idle one's jitter cannot undo another's stick.
    AnalogInput analog_;
};

/// Keeps SDL's text input on only while there is a box to type in. While it is on, an input method gets the
/// keys first, and would swallow the walking keys.
class TextInput {
public:
    /// `opens_box` is called for each key as soon as SDL reads it. SDL makes no text from keys that it reads
    /// while text input is off, so waiting for the next frame would lose a quick typist's first letters.
    explicit TextInput(std::function<bool(Button)> opens_box);
    ~TextInput();
    TextInput(const TextInput&) = delete;
    TextInput& operator=(const TextInput&) = delete;

    static void allow(bool wanted);

private:
    static int watch(void* self, SDL_Event* event);

    std::function<bool(Button)> opens_box_;
};

} // namespace skerry::view
