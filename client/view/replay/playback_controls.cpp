#include "client/view/replay/playback_controls.hpp"

#include <SDL.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace skerry::view {
namespace {

constexpr double slowest_speed = 0.25;
constexpr double fastest_speed = 16;
constexpr link::Time skip_length{10.0};
constexpr link::Time mark_lead_up{3.0};
/// Playback does not catch up after a stall, because at a high speed that would cause a longer stall.
constexpr float longest_frame_seconds = 0.25F;

} // namespace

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

link::Time lead_up_to(const capture::Mark& mark) {
    return mark.time - mark_lead_up;
}

void PlaybackControls::apply(ReplayCommand command) {
    using enum ReplayCommand;
    switch (command) {
    case pause:
        paused_ = !paused_;
        if (!paused_ && playback_.at_end()) {
            seek({});
        }
        break;
    case step_back:
        paused_ = true;
        playback_.step_back();
        manual_move_ = {.jumped = true};
        break;
    case step_forward:
        paused_ = true;
        playback_.step_forward();
        manual_move_ = {1.0F / core::ticks_per_second, manual_move_ && manual_move_->jumped};
        break;
    case slower: speed_ = std::max(speed_ / 2, slowest_speed); break;
    case faster: speed_ = std::min(speed_ * 2, fastest_speed); break;
    case skip_back: seek(playback_.position() - skip_length); break;
    case skip_forward: seek(playback_.position() + skip_length); break;
    case previous_mark:
    case next_mark: go_to_mark(command == next_mark); break;
    case to_start: seek({}); break;
    case to_end: seek(playback_.length() + skip_length); break;
    default: break;
    }
}

void PlaybackControls::seek(link::Time time) {
    playback_.seek(link::Time{std::round(link::ticks_in(time)) / core::ticks_per_second});
    manual_move_ = {.jumped = true};
}

PlaybackControls::Movement PlaybackControls::run(float seconds) {
    if (manual_move_) {
        return *std::exchange(manual_move_, std::nullopt);
    }
    paused_ = paused_ || playback_.at_end();
    const link::Time span{paused_ ? 0 : std::min(seconds, longest_frame_seconds) * speed_};
    playback_.advance(span);
    return {static_cast<float>(span.count())};
}

// A mark that was jumped to a moment ago is skipped, so that pressing again goes further.
void PlaybackControls::go_to_mark(bool next) {
    constexpr link::Time moment{0.5};
    const std::vector<capture::Mark>& marks = playback_.capture().summary().marks;
    const auto beyond =
        std::ranges::lower_bound(marks, playback_.position() + (next ? moment : -moment), {}, lead_up_to);
    if (beyond != (next ? marks.end() : marks.begin())) {
        seek(lead_up_to(*(next ? beyond : beyond - 1)));
    }
}

} // namespace skerry::view
