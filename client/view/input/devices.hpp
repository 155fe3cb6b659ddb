#pragma once

#include "client/view/draw/point.hpp"
#include "client/view/input/bindings.hpp"

#include <map>
#include <memory>

union SDL_Event;

namespace skerry::view {

struct ButtonChange {
    Button button;
    bool down = false;
};

/// Where the sticks and the pointer are.
struct Pointing {
    Point pointer; ///< In pixels.
    Point walk;    ///< No longer than 1, and zero within the dead zone, as is `aim`.
    Point aim;
    bool on_pad = false; ///< Whether a gamepad was touched more recently than the keyboard or mouse.
};

/// Turns SDL's keyboard, mouse and gamepad events into buttons and directions. Gamepads come and go at any
/// time.
class Devices {
public:
    /// `pixels_per_point` is the display's scale: mouse events are in points, and the picture is in pixels.
    std::optional<ButtonChange> handle(const SDL_Event& event, Point pixels_per_point);
    const Pointing& pointing() const { return pointing_; }

private:
    using Axes = std::array<float, 6>;

    std::optional<ButtonChange> move_axis(std::int32_t pad, int axis, float value);
    /// Of each axis, the value of the gamepad that has it furthest from rest.
    Axes strongest_axes() const;
    void plug(int index);

    std::map<std::int32_t, std::shared_ptr<void>> pads_; ///< SDL sends events only for those held open.
    std::map<std::int32_t, Axes> axes_; ///< Apart, or an idle gamepad's tremor would undo the one in use.
    Pointing pointing_;
};

} // namespace skerry::view
