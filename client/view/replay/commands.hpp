#pragma once

#include "client/view/input/bindings.hpp"

namespace skerry::view {

/// What a key, a gamepad button or a button of the timeline asks of a replay.
enum class ReplayCommand : std::uint8_t {
    pause,
    step_back,
    step_forward,
    slower,
    faster,
    skip_back,
    skip_forward,
    previous_mark,
    next_mark,
    to_start,
    to_end,
    follow,
    zoom_in,
    zoom_out,
};

std::optional<ReplayCommand> replay_command(Button button);

} // namespace skerry::view
