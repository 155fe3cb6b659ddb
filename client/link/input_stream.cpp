#include "client/link/input_stream.hpp"

#include <algorithm>
#include <cmath>

namespace skerry::link {
namespace {

/// An input is lost only if this many packets in a row are: at 25% loss, one in 65,000.
constexpr std::size_t input_repeats = 8;
/// A longer stall is not made up for.
constexpr double most_ticks_at_once = input_repeats - 1;
constexpr std::size_t max_unconfirmed = 128;
/// Forgives the rounding of a caller that steps by exactly one tick.
constexpr double whole_tick = 1 - 1e-6;

} // namespace

std::optional<replica::Inputs> InputStream::hold(const world::Input& controls, double ticks) {
    const std::uint32_t first_new = next_sequence_;
    ready_presses_ += controls.toggle_ready ? 1 : 0;
    press(controls);
    for (double left = std::min(ticks, most_ticks_at_once); left > 1 - whole_tick;) {
        const double part = std::min(left, 1 - progress_);
        gather(controls, part);
        left -= part;
        if (progress_ >= whole_tick) {
            close_input();
        }
    }
    if (next_sequence_ == first_new) {
        return std::nullopt;
    }
    const auto count = static_cast<std::uint32_t>(std::min(unconfirmed_.size(), input_repeats));
    return replica::Inputs{next_sequence_ - count, {unconfirmed_.end() - count, unconfirmed_.end()}};
}

// A dodge keeps the direction and the view tick of the moment when it was pressed, since that moment is
// what the player judged.
void InputStream::press(const world::Input& controls) {
    const world::Input before = pressed_;
    if (!before.dodge) {
        pressed_ = controls;
    }
    if (before.cast && !controls.cast) {
        pressed_.technique = before.technique;
    }
    if ((before.strike || before.cast) && !controls.strike && !controls.cast && !controls.dodge) {
        pressed_.aim = before.aim;
    }
    pressed_.strike = before.strike || controls.strike;
    pressed_.cast = before.cast || controls.cast;
}

// The walk is averaged over the tick, so a tap moves the character exactly as far as it was seen to.
void InputStream::gather(const world::Input& controls, double ticks) {
    walked_x_ += controls.move_x * ticks;
    walked_y_ += controls.move_y * ticks;
    progress_ += ticks;
}

world::Input InputStream::gathering() const {
    world::Input input = pressed_;
    if (!input.dodge && progress_ > 0) {
        input.move_x = static_cast<std::int8_t>(std::lround(walked_x_ / progress_));
        input.move_y = static_cast<std::int8_t>(std::lround(walked_y_ / progress_));
    }
    input.toggle_ready = ready_presses_ > 0;
    return input;
}

void InputStream::close_input() {
    unconfirmed_.push_back(gathering());
    ++next_sequence_;
    if (unconfirmed_.size() > max_unconfirmed) {
        unconfirmed_.pop_front();
    }
    ready_presses_ = std::max(ready_presses_ - 1, 0);
    // A button that is still down is pressed again by the next frame.
    pressed_.strike = pressed_.dodge = pressed_.cast = false;
    walked_x_ = walked_y_ = progress_ = 0;
}

std::optional<world::Input> InputStream::confirm(std::uint32_t sequence) {
    std::optional<world::Input> confirmed;
    while (!unconfirmed_.empty() && next_sequence_ - unconfirmed_.size() <= sequence) {
        confirmed = unconfirmed_.front();
        unconfirmed_.pop_front();
    }
    return confirmed;
}

} // namespace skerry::link
