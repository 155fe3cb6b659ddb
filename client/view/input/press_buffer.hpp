#pragma once

#include "client/link/view.hpp"
#include "client/view/input/bindings.hpp"

#include <array>

namespace skerry::view {

/// Sees to it that no press is lost in silence. A strike or a dodge that is pressed a little too early is
/// held down until it happens, and any other is marked as refused. The server does the same for casts, which
/// are not predicted.
class PressBuffer {
public:
    /// Returns this frame's input, with the buttons that are still waiting held down.
    world::Input apply(world::Input input, const link::View& view, float seconds);
    /// Returns 1 just after a press of a strike, a dodge or a technique was refused, which then fades to 0.
    float refusal(Action action) const { return refusals_[index_of(action)]; }

private:
    struct Press {
        bool down = false;
        bool waits = false;
        float held_for = 0; ///< How much longer it may wait, in seconds.
    };

    /// What the prediction says of one action.
    struct Prospect {
        bool began = false;
        bool able = false;
        Ticks wait;
    };

    bool hold(Action action, Press& press, bool down, const Prospect& prospect);

    Press strike_;
    Press dodge_;
    std::array<float, count_of<Action>> refusals_{};
};

} // namespace skerry::view
