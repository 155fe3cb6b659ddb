#pragma once

#include "client/view/draw/pen.hpp"
#include "client/view/input/devices.hpp"
#include "client/view/input/press_buffer.hpp"
#include "shared/world/catalogue.hpp"

#include <bitset>

namespace skerry::view {

/// Turns button presses, sticks and the pointer into the character's input, by way of the bindings.
class Controls {
public:
    explicit Controls(const Bindings& bindings) : bindings_(&bindings) {}

    void change(ButtonChange change);
    /// Call this when the window may miss the releases, as when it loses focus.
    void release_all();
    /// Call this while a panel has the keyboard. A walking key that is still held when it closes then counts.
    void release_all_but_walking();

    /// Returns this frame's input for a character at `place`. A press that ended within the frame counts too.
    world::Input take(const AnalogInput& analog, const Camera& camera, Point place, std::size_t techniques);
    /// Returns an input that does nothing and keeps facing the same way.
    world::Input neutral() const { return {.aim = aim_, .technique = technique_}; }
    /// Call this once a frame, with the input that is about to be sent, and send what it returns instead.
    world::Input buffer(const world::Input& input, const link::View& view, float seconds) {
        return presses_.apply(input, view, seconds);
    }
    /// Returns 1 just after a press of a strike, a dodge or a technique was refused, which then fades to 0.
    float refusal(Action action) const { return presses_.refusal(action); }

    world::TechniqueId technique() const { return technique_; }
    /// Returns the name of the action's button on whichever device is in use.
    std::string label(Action action) const { return bindings_->button(action, on_pad_).label(); }

private:
    bool tapped(Action action) const { return tapped_[index_of(action)]; }
    bool active(Action action) const { return held_[index_of(action)] || tapped(action); }
    void select_technique(std::size_t count);

    const Bindings* bindings_;
    std::bitset<count_of<Action>> held_;
    std::bitset<count_of<Action>> tapped_;
    world::TechniqueId technique_{0};
    PressBuffer presses_;
    Angle aim_;
    bool on_pad_ = false;
};

} // namespace skerry::view
