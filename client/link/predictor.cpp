#include "client/link/predictor.hpp"

#include "client/link/blend.hpp"

#include <algorithm>
#include <cmath>

namespace skerry::link {
namespace {

/// In an outage the character stops after this many inputs, rather than run far and be pulled back.
constexpr std::size_t max_predicted_inputs = 30;
/// A misprediction fades to a third in this many ticks.
constexpr double correction_ticks = 3;
/// Beyond this the character was put elsewhere, and gliding there would cross walls.
constexpr Length longest_correction = 4 * one_u;

/// Walks one character through the world as it is on screen.
class Walker {
public:
    Walker(const View& view, const replica::Player& player) : view_(&view), ability_(player.ability) {
        const world::PlayerRules& rules = view.catalogue->player;
        const Length stride = std::max(rules.speed.per_tick(), rules.dodge_speed.per_tick());
        const Length reach = rules.half_size + stride * Length{max_predicted_inputs + 1};
        for (const Enemy& enemy : view.enemies) {
            const Length half_size = view.archetype(enemy).half_size;
            if (enemy.net.phase != world::Phase::dead &&
                world::overlap(enemy.at, player.motion.at, half_size + reach)) {
                bodies_.push_back({enemy.at, half_size, enemy.net.actor_id});
            }
        }
    }

    world::Began walk(world::PlayerMotion& motion, const world::Input& input) const {
        return world::walk(motion, input, ability_, view_->catalogue->player, *view_->map, bodies_);
    }

private:
    const View* view_;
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

    const Walker walker(view, confirmed);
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
    const std::size_t predicted = std::min(inputs.unconfirmed().size(), max_predicted_inputs);
    for (std::size_t i = 0; i < predicted; ++i) {
        walk(sent, inputs.unconfirmed()[i]);
    }
    // The input being gathered is shown as far as its tick has got, which is what answers on the next frame.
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

// The character first moves as the controls say. Whatever then parts it from the prediction is an error,
// and only that is eased, so smoothing never dulls the controls.
Vec2 Predictor::smooth(Vec2 predicted, Vec2 velocity, double ticks) {
    const Vec2 error = shown_at_ ? *shown_at_ + times(velocity, ticks) - predicted : Vec2{};
    const double kept = length(error) > longest_correction ? 0 : std::exp(-ticks / correction_ticks);
    shown_at_ = predicted + times(error, kept);
    return *shown_at_;
}

} // namespace skerry::link
