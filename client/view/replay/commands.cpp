#include "client/view/replay/commands.hpp"

#include <SDL.h>

#include <algorithm>

namespace skerry::view {

std::optional<ReplayCommand> replay_command(Button button) {
    using enum Device;
    using enum ReplayCommand;
    using Row = std::pair<Button, ReplayCommand>;
    static constexpr auto table = std::to_array<Row>({
        {{key, SDL_SCANCODE_SPACE}, pause},
        {{key, SDL_SCANCODE_LEFT}, step_back},
        {{key, SDL_SCANCODE_RIGHT}, step_forward},
        {{key, SDL_SCANCODE_DOWN}, slower},
        {{key, SDL_SCANCODE_UP}, faster},
        {{key, SDL_SCANCODE_PAGEUP}, skip_back},
        {{key, SDL_SCANCODE_PAGEDOWN}, skip_forward},
        {{key, SDL_SCANCODE_P}, previous_mark},
        {{key, SDL_SCANCODE_N}, next_mark},
        {{key, SDL_SCANCODE_HOME}, to_start},
        {{key, SDL_SCANCODE_END}, to_end},
        {{key, SDL_SCANCODE_F}, follow},
        {{wheel, 1}, zoom_in},
        {{wheel, -1}, zoom_out},
        {{pad, SDL_CONTROLLER_BUTTON_A}, pause},
        {{pad, SDL_CONTROLLER_BUTTON_DPAD_LEFT}, step_back},
        {{pad, SDL_CONTROLLER_BUTTON_DPAD_RIGHT}, step_forward},
        {{pad, SDL_CONTROLLER_BUTTON_DPAD_DOWN}, slower},
        {{pad, SDL_CONTROLLER_BUTTON_DPAD_UP}, faster},
        {{trigger, SDL_CONTROLLER_AXIS_TRIGGERLEFT}, skip_back},
        {{trigger, SDL_CONTROLLER_AXIS_TRIGGERRIGHT}, skip_forward},
        {{pad, SDL_CONTROLLER_BUTTON_LEFTSHOULDER}, previous_mark},
        {{pad, SDL_CONTROLLER_BUTTON_RIGHTSHOULDER}, next_mark},
        {{pad, SDL_CONTROLLER_BUTTON_Y}, follow},
    });
    const auto* found = std::ranges::find(table, button, &Row::first);
    return found == table.end() ? std::nullopt : std::optional(found->second);
}

} // namespace skerry::view
