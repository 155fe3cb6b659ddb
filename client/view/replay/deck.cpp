#include "client/view/replay/deck.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace skerry::view {
namespace {

constexpr double slowest_speed = 0.25;
constexpr double fastest_speed = 16;
constexpr link::Time skip_length{10.0};
constexpr link::Time mark_lead_up{3.0};
/// A stall is not made up for: at a high speed that would only cause a longer one.
constexpr float longest_frame_seconds = 0.25F;

} // namespace

link::Time lead_up_to(const capture::Mark& mark) {
    return mark.time - mark_lead_up;
}

void Deck::obey(ReplayCommand command) {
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
        by_hand_ = {.jumped = true};
        break;
    case step_forward:
        paused_ = true;
        playback_.step_forward();
        by_hand_ = {1.0F / core::ticks_per_second, by_hand_ && by_hand_->jumped};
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

void Deck::seek(link::Time time) {
    playback_.seek(link::Time{std::round(link::ticks_in(time)) / core::ticks_per_second});
    by_hand_ = {.jumped = true};
}

Deck::Movement Deck::run(float seconds) {
    if (by_hand_) {
        return *std::exchange(by_hand_, std::nullopt);
    }
    paused_ = paused_ || playback_.at_end();
    const link::Time span{paused_ ? 0 : std::min(seconds, longest_frame_seconds) * speed_};
    playback_.advance(span);
    return {static_cast<float>(span.count())};
}

// One that was gone to a moment ago is passed over, so that pressing again goes further.
void Deck::go_to_mark(bool next) {
    constexpr link::Time moment{0.5};
    const std::vector<capture::Mark>& marks = playback_.capture().summary().marks;
    const auto beyond =
        std::ranges::lower_bound(marks, playback_.position() + (next ? moment : -moment), {}, lead_up_to);
    if (beyond != (next ? marks.end() : marks.begin())) {
        seek(lead_up_to(*(next ? beyond : beyond - 1)));
    }
}

} // namespace skerry::view
