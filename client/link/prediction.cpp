#include "client/link/prediction.hpp"

#include <algorithm>
#include <cmath>

namespace skerry::link {
namespace {

/// Each input is sent in this many packets. At 25% loss, only one input in 65,000 is lost altogether.
constexpr std::size_t input_repeats = 8;
/// No inputs are made for the part of a stall that is longer than this.
constexpr double most_ticks_at_once = input_repeats - 1;
constexpr std::size_t max_unconfirmed = 128;
/// This is just under 1, to allow for the rounding of a caller that steps by exactly one tick.
constexpr double whole_tick = 1 - 1e-6;

/// In an outage the character stops after this many inputs, rather than run far and be pulled back.
constexpr std::size_t max_predicted_inputs = 30;
/// A misprediction fades to a third in this many ticks.
constexpr double correction_ticks = 3;
/// A larger error means that the character was teleported, and gliding there would cross walls.
constexpr Length longest_correction = 4 * one_u;

/// Walks one character through the world as it is on screen.
class Walker {
public:
    /// The character will walk for no more than `inputs` ticks.
    Walker(const View& view, const replica::Player& player, const world::PlayerRules& rules,
           std::int32_t inputs)
        : view_(&view), rules_(&rules), ability_(player.ability) {
        const std::int64_t stride = std::max((rules.speed * ability_.speed).per_tick(),
                                             (rules.dodge_speed * ability_.speed).per_tick());
        const auto reach = static_cast<Length>(
            std::min<std::int64_t>(rules.half_size + world::longest_stride + stride * inputs,
                                   world::max_map_size * std::int64_t{one_u}));
        for (const Enemy& enemy : view.enemies) {
            const Length half_size = view.archetype(enemy).half_size;
            // The server would have told us if a stale enemy were still so near.
            if (enemy.net.phase != world::Phase::dead && enemy.age <= stale_after &&
                world::overlap(enemy.at, player.motion.at, half_size + reach)) {
                bodies_.push_back({enemy.at, half_size, enemy.net.actor_id});
            }
        }
    }

    world::Began walk(world::PlayerMotion& motion, const world::Input& input) const {
        return world::walk(motion, input, ability_, *rules_, *view_->map, bodies_);
    }

private:
    const View* view_;
    const world::PlayerRules* rules_;
    world::Ability ability_;
    std::vector<world::Body> bodies_;
};

world::Stance stance_with(world::Stance confirmed, const world::PlayerMotion& motion) {
    if (confirmed != world::Stance::standing && confirmed != world::Stance::dodging) {
        return confirmed;
    }
    return motion.dodge_left > Ticks{} ? world::Stance::dodging : world::Stance::standing;
}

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

void Predictor::predict(View& view, const replica::Player& confirmed, const InputStream& inputs,
                        const world::Input& controls, double ticks) {
    const auto own = std::ranges::find(view.players, confirmed.seat, &Player::seat);
    if (own == view.players.end() ||
        std::exchange(catalogue_, view.catalogue.get()) != view.catalogue.get()) {
        shown_at_.reset();
    }
    if (own == view.players.end()) {
        return;
    }

    // The board of a new land may come a little after its catalogue, and the loadout is the same meanwhile.
    if (!view.board.seats.empty()) {
        equipped_ = view.rules_of(confirmed.seat);
    }
    const std::size_t predicted = std::min(inputs.unconfirmed().size(), max_predicted_inputs);
    const Walker walker(view, confirmed, equipped_ ? *equipped_ : view.catalogue->player,
                        static_cast<std::int32_t>(predicted) + 1);
    auto sequence = static_cast<std::uint32_t>(inputs.gathering_sequence() - inputs.unconfirmed().size());
    const auto walk = [&](world::PlayerMotion& motion, const world::Input& input) {
        const world::Began began = walker.walk(motion, input);
        if (sequence >= unannounced_ && (began.dodge || began.strike)) {
            view.began = began;
            unannounced_ = sequence + 1;
        }
        ++sequence;
    };

    world::PlayerMotion sent = confirmed.motion;
    for (std::size_t i = 0; i < predicted; ++i) {
        walk(sent, inputs.unconfirmed()[i]);
    }
    // The unfinished input is applied as far as its tick has got, so that controls respond on the next frame.
    world::PlayerMotion gathered = sent;
    world::PlayerMotion held = sent;
    if (predicted < max_predicted_inputs) {
        world::Input input = inputs.gathering();
        walk(gathered, input);
        if (!input.dodge) {
            input.move_x = controls.move_x;
            input.move_y = controls.move_y;
        }
        walker.walk(held, input);
    }
    unannounced_ = std::max(unannounced_, inputs.gathering_sequence());

    *own = {confirmed, held.at - sent.at};
    own->motion = gathered;
    own->motion.at = smooth(blend(sent.at, gathered.at, inputs.progress()), own->velocity, ticks);
    own->stance = stance_with(confirmed.stance, gathered);
}

// The character first moves as the controls say. Only the remaining difference from the prediction is eased,
// so smoothing never makes the controls sluggish.
Vec2 Predictor::smooth(Vec2 predicted, Vec2 velocity, double ticks) {
    const Vec2 error = shown_at_ ? *shown_at_ + times(velocity, ticks) - predicted : Vec2{};
    const double kept = length(error) > longest_correction ? 0 : std::exp(-ticks / correction_ticks);
    shown_at_ = predicted + times(error, kept);
    return *shown_at_;
}

} // namespace skerry::link
