#include "client/bot/mind.hpp"

#include "client/bot/danger.hpp"
#include "shared/core/hash.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

namespace skerry::bot {
namespace {

constexpr Ticks plan_lasts{12};
constexpr Ticks fruitless_limit = one_second * 60;
/// Time enough for a press to show in the view. A second press before then would undo the first.
constexpr Ticks ready_patience{45};
/// A dodge is begun this long before the hit, which puts the hit early in its invulnerable time.
constexpr Ticks dodge_lead{2};
constexpr Length sidestep = 2 * one_u;
constexpr Length look_before_stepping = 400;
constexpr Length strike_slack = 400;

/// By either sign, since a restarted server counts from 0 again.
bool have_passed(Ticks span, Ticks since, const link::View& view) {
    return std::abs((view.whole_tick() - since).count) >= span.count;
}

const link::Enemy* nearest_foe_in_sight(const link::View& view, Vec2 from) {
    const link::Enemy* nearest = nullptr;
    std::int64_t least = core::squared(12 * one_u);
    for (const link::Enemy& enemy : view.enemies) {
        const std::int64_t distance = dot(enemy.at - from, enemy.at - from);
        if (distance < least && is_foe(enemy) && view.map->in_sight(from, enemy.at)) {
            nearest = &enemy;
            least = distance;
        }
    }
    return nearest;
}

std::optional<world::TechniqueId> technique_for(const link::View& view, const link::Player& me,
                                                const link::Enemy& foe) {
    // Like a person, it keeps one technique selected, and does not fire them all in a breath.
    const std::size_t count = view.catalogue->player_techniques;
    const std::size_t chosen = count == 0 ? 0 : (index_of(me.seat) + view.docking.cycle) % count;
    // A technique's shape faces +x, so the foe is judged as if it stood that way.
    const Vec2 ahead{length(foe.at - me.motion.at), 0};
    if (count > 0 && me.technique_cooldowns[chosen] == Ticks{} &&
        covers(view.catalogue->techniques[chosen].shape, ahead, view.archetype(foe).half_size)) {
        return static_cast<world::TechniqueId>(chosen);
    }
    return std::nullopt;
}

/// Whatever the errand, it hits the nearest foe if it can. Spells are kept for those already fighting.
void attack(const link::View& view, const link::Player& me, bool only_in_answer, world::Input& input) {
    const link::Enemy* foe = nearest_foe_in_sight(view, me.motion.at);
    if (foe == nullptr || (only_in_answer && foe->net.phase != world::Phase::recovery)) {
        return;
    }
    const bool in_reach = within(foe->at, me.motion.at, striking_distance(view, *foe) + strike_slack);
    const bool fighting = state_of(foe->net.phase) != world::State::idle;
    const auto technique = fighting ? technique_for(view, me, *foe) : std::nullopt;
    if (in_reach || technique) {
        input.aim = angle_of(foe->at - me.motion.at);
        input.strike = in_reach;
        input.cast = technique.has_value();
        input.technique = technique.value_or(world::TechniqueId{});
    }
}

/// Gives the offset to walk by instead of the one toward `wish`, and dodges when walking is too late.
Vec2 evade(const link::View& view, const link::Player& me, Vec2 wish, world::Input& input) {
    const world::PlayerRules& rules = view.catalogue->player;
    const Vec2 at = me.motion.at;
    const std::optional<Threat> threat = threat_at(view, at);
    if (!threat) {
        return threat_at(view, at + clamped(wish - at, look_before_stepping)) ? Vec2{} : wish - at;
    }
    if (threat->in <= dodge_lead && me.motion.dodge_cooldown <= one_tick) {
        input.dodge = true;
        return way_out(view, at, rules.dodge_speed.per_tick() * std::min(rules.dodge_time, one_second).count,
                       wish);
    }
    // With a dodge in hand, it stands its ground and tries to strike first.
    const bool can_dodge_later = me.motion.dodge_cooldown + dodge_lead <= threat->in;
    return can_dodge_later && threat->interruptible ? wish - at : way_out(view, at, sidestep, wish);
}

} // namespace

world::Input Mind::decide(const link::View& view) {
    const link::Player* me = view.me();
    if (me == nullptr || temper_ == Temper::idle || me->stance == world::Stance::down) {
        return {};
    }
    plan(view, *me);
    world::Input input{.aim = me->motion.facing};
    const Vec2 wish = errand_ ? pursue(view, *me, input) : me->motion.at;
    // Like a newcomer, it is slow to take the fight seriously. Bots that struck first from the start could
    // play for minutes unhurt, and a short run would then show nothing of how enemies hit.
    stung_ = stung_ || std::ranges::any_of(view.events, [&](const world::Event& event) {
                 return event.type == world::EventType::hit && event.target == me->actor_id;
             });
    attack(view, *me, !stung_, input);
    const bool wary = stung_ && temper_ == Temper::careful;
    const Vec2 offset = wary ? evade(view, *me, wish, input) : wish - me->motion.at;
    walk_toward(input, offset, view.catalogue->player.speed);
    return input;
}

void Mind::plan(const link::View& view, const link::Player& me) {
    const bool fighting = errand_ && errand_->purpose == Purpose::fight;
    const link::Enemy* foe = fighting ? view.enemy(errand_->foe) : nullptr;
    if (foe != nullptr) {
        errand_->goal.at = foe->at;
    }
    const bool won = fighting && (foe == nullptr || !is_foe(*foe));
    if (won || planned_on_ != view.map || have_passed(plan_lasts, planned_at_, view)) {
        errand_ = choose_errand(view, me, {errand_ && errand_->purpose == Purpose::rest, is_fed_up(view)});
        planned_on_ = view.map;
        planned_at_ = view.whole_tick();
    }
}

// A foe that keeps healing out of reach must not hold the party until the land leaves.
bool Mind::is_fed_up(const link::View& view) {
    std::uint64_t standing = core::mix(view.catalogue->epoch, view.enemies.size());
    for (const std::uint8_t hits_left : view.prop_hits_left) {
        standing = core::mix(standing, hits_left);
    }
    if (std::exchange(standing_, standing) != standing) {
        standing_since_ = view.whole_tick();
    }
    return have_passed(fruitless_limit, standing_since_, view);
}

Vec2 Mind::pursue(const link::View& view, const link::Player& me, world::Input& input) {
    const world::TileMap& map = *view.map;
    const Vec2 at = me.motion.at;
    auto& [purpose, goal, foe, route] = *errand_;
    if (purpose == Purpose::finish && !me.ready && map.under(at) == world::Tile::home &&
        (!pressed_ready_at_ || have_passed(ready_patience, *pressed_ready_at_, view))) {
        input.toggle_ready = true;
        pressed_ready_at_ = view.whole_tick();
    }
    if (purpose != Purpose::rest && purpose != Purpose::finish) {
        if (within(at, goal.at, goal.reach) && map.in_sight(at, goal.at)) {
            input.aim = angle_of(goal.at - at);
            input.strike = purpose == Purpose::strike;
            return at;
        }
        if (map.passes(at, goal.at, view.catalogue->player.half_size, world::blocks_player)) {
            input.aim = angle_of(goal.at - at);
            return goal.at;
        }
    }
    const Vec2 next = route.next(map, at);
    input.aim = next == at ? input.aim : angle_of(next - at);
    return next;
}

} // namespace skerry::bot
