#include "client/view/input/press_buffer.hpp"

#include <algorithm>
#include <utility>

namespace skerry::view {
namespace {

/// A strike may wait out a whole roll or a whole swing of the cutlass.
constexpr Ticks longest_strike_wait = Ticks::from_seconds(0.45);
/// A dodge that came any later would be at a moment that the player had not chosen.
constexpr Ticks longest_dodge_wait = Ticks::from_seconds(0.25);
/// Inputs are made at the server's pace, which may be slower than the clock.
constexpr float spare_press_seconds = 0.2F;
constexpr float refusal_seconds = 0.4F;

} // namespace

world::Input PressBuffer::apply(world::Input input, const link::View& view, float seconds) {
    for (float& refusal : refusals_) {
        refusal = std::max(refusal - seconds / refusal_seconds, 0.0F);
    }
    const link::Player* me = view.me();
    if (me == nullptr) {
        strike_ = dodge_ = {};
        return input;
    }
    for (const world::Event& event : view.events) {
        if (event.type == world::EventType::refused && event.source == me->actor_id &&
            event.detail < world::max_player_techniques) {
            refusals_[index_of(technique_action(event.detail))] = 1;
        }
    }
    const world::PlayerMotion& motion = me->motion;
    input.dodge = hold(Action::dodge, dodge_, input.dodge,
                       {view.began.dodge, me->ability.speed.permille > 0,
                        std::max(motion.dodge_cooldown, motion.dodge_left)});
    input.strike = hold(
        Action::strike, strike_, input.strike,
        {view.began.strike, me->ability.can_attack, std::max(motion.strike_cooldown, motion.dodge_left)});
    strike_.held_for -= seconds;
    dodge_.held_for -= seconds;
    return input;
}

bool PressBuffer::hold(Action action, Press& press, bool down, const Prospect& prospect) {
    const bool fresh = !std::exchange(press.down, down) && down;
    press.waits = press.waits && !prospect.began;
    const Ticks longest = action == Action::dodge ? longest_dodge_wait : longest_strike_wait;
    const bool soon = prospect.able && prospect.wait <= longest;
    if (fresh && soon) {
        press = {true, true, static_cast<float>(longest.seconds()) + spare_press_seconds};
    } else if (fresh || (press.waits && (!soon || press.held_for <= 0))) {
        press.waits = false;
        refusals_[index_of(action)] = 1;
    }
    return down || press.waits;
}

} // namespace skerry::view
