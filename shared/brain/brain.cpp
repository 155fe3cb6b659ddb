#include "shared/brain/brain.hpp"

#include "shared/brain/evasion.hpp"
#include "shared/core/random.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

namespace skerry::brain {
namespace {

constexpr Ticks plan_lasts{12};
constexpr Ticks stall_limit = one_second * 60;
/// A press of ready shows in the view within this time. A second press before then would undo the first.
constexpr Ticks ready_patience{45};
constexpr Length strike_slack = 400;

/// The difference may have either sign, because a restarted server counts ticks from 0 again.
bool have_passed(Ticks span, Ticks since, const WorldView& view) {
    return std::abs((view.whole_tick() - since).count) >= span.count;
}

const ShownEnemy* nearest_foe_in_sight(const WorldView& view, Vec2 from) {
    const ShownEnemy* nearest = nullptr;
    std::int64_t least = core::squared(12 * one_u);
    for (const ShownEnemy& enemy : view.enemies) {
        const std::int64_t distance = dot(enemy.at - from, enemy.at - from);
        if (distance < least && is_foe(enemy) && view.map->in_sight(from, enemy.at)) {
            nearest = &enemy;
            least = distance;
        }
    }
    return nearest;
}

std::optional<world::TechniqueId> technique_for(const WorldView& view, const ShownPlayer& me,
                                                const ShownEnemy& foe, const Skill& skill) {
    // Like a person, the bot keeps one technique selected, and does not fire them all at once.
    const std::size_t count = view.catalogue->player_techniques;
    const std::size_t in_turn = count == 0 ? 0 : (index_of(me.seat) + view.docking.cycle) % count;
    const std::size_t chosen = skill.technique ? index_of(*skill.technique) : in_turn;
    // A technique's shape faces +x, so the foe is judged as if it stood that way.
    const Vec2 ahead{length(foe.at - me.motion.at), 0};
    if (chosen < count && me.technique_cooldowns[chosen] == Ticks{} &&
        covers(view.catalogue->techniques[chosen].shape, ahead, view.archetype(foe).half_size)) {
        return static_cast<world::TechniqueId>(chosen);
    }
    return std::nullopt;
}

/// Attacks the nearest foe in reach, whatever the task. Techniques are saved for foes that are fighting.
void attack(const WorldView& view, const ShownPlayer& me, const Skill& skill, bool only_in_answer,
            world::Input& input) {
    const ShownEnemy* foe = nearest_foe_in_sight(view, me.motion.at);
    if (foe == nullptr || (only_in_answer && foe->net.phase != world::Phase::recovery)) {
        return;
    }
    const bool in_reach = within(foe->at, me.motion.at, striking_distance(view, *foe) + strike_slack);
    const bool fighting = state_of(foe->net.phase) != world::State::idle;
    const auto technique = fighting ? technique_for(view, me, *foe, skill) : std::nullopt;
    if (in_reach || technique) {
        input.aim = angle_of(foe->at - me.motion.at);
        input.strike = in_reach;
        input.cast = technique.has_value();
        input.technique = technique.value_or(world::TechniqueId{0});
    }
}

} // namespace

world::Input Brain::decide(const WorldView& view) {
    const ShownPlayer* me = view.me();
    if (me == nullptr || skill_.style == PlayStyle::idle || me->stance == world::Stance::down) {
        return {};
    }
    plan(view, *me);
    world::Input input{.aim = me->motion.facing};
    const Vec2 destination = task_ && !hesitates(view) ? pursue(view, *me, input) : me->motion.at;
    // Like a new player, a bot may be careless until it is first hit. Bots that struck first from the start
    // could play for minutes unhurt, and a short run would then show nothing of how enemies hit.
    has_been_hit_ = has_been_hit_ || std::ranges::any_of(view.events, [&](const world::Event& event) {
                        return event.type == world::EventType::hit && event.target == me->actor_id;
                    });
    const bool alert = has_been_hit_ || !skill_.starts_careless;
    attack(view, *me, skill_, !alert, input);
    const Vec2 offset = alert && skill_.style == PlayStyle::careful
                            ? evade(view, attention_.notice(view, skill_), *me, destination, input)
                            : destination - me->motion.at;
    walk_toward(input, offset, view.catalogue->player.speed);
    return input;
}

void Brain::plan(const WorldView& view, const ShownPlayer& me) {
    const bool fighting = task_ && task_->kind == TaskKind::fight;
    const ShownEnemy* foe = fighting ? view.enemy(task_->foe) : nullptr;
    if (foe != nullptr) {
        task_->goal.at = foe->at;
    }
    const bool won = fighting && (foe == nullptr || !is_foe(*foe));
    if (won || planned_on_ != view.map || have_passed(plan_lasts, planned_at_, view)) {
        task_ = choose_task(view, me,
                            {task_ && task_->kind == TaskKind::rest, skill_.gives_up && is_stalled(view)});
        planned_on_ = view.map;
        planned_at_ = view.whole_tick();
    }
}

bool Brain::hesitates(const WorldView& view) {
    const ShownEnemy* foe = task_->kind == TaskKind::fight ? view.enemy(task_->foe) : nullptr;
    if (foe == nullptr || state_of(foe->net.phase) == world::State::idle) {
        fighting_since_.reset();
        return false;
    }
    fighting_since_ = fighting_since_.value_or(view.whole_tick());
    return !have_passed(skill_.hesitation, *fighting_since_, view);
}

// A foe that keeps healing out of reach must not hold the party until the land leaves.
bool Brain::is_stalled(const WorldView& view) {
    std::uint64_t progress = core::mix(view.catalogue->epoch, view.enemies.size());
    for (const std::uint8_t hits_left : view.prop_hits_left) {
        progress = core::mix(progress, hits_left);
    }
    if (std::exchange(progress_, progress) != progress) {
        progress_at_ = view.whole_tick();
    }
    return have_passed(stall_limit, progress_at_, view);
}

Vec2 Brain::pursue(const WorldView& view, const ShownPlayer& me, world::Input& input) {
    const world::TileMap& map = *view.map;
    const Vec2 at = me.motion.at;
    auto& [kind, goal, foe, route] = *task_;
    if (kind == TaskKind::finish && !me.ready && map.under(at) == world::Tile::home &&
        (!pressed_ready_at_ || have_passed(ready_patience, *pressed_ready_at_, view))) {
        input.toggle_ready = true;
        pressed_ready_at_ = view.whole_tick();
    }
    if (kind != TaskKind::rest && kind != TaskKind::finish) {
        if (within(at, goal.at, goal.reach) && map.in_sight(at, goal.at)) {
            input.aim = angle_of(goal.at - at);
            input.strike = kind == TaskKind::strike;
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

} // namespace skerry::brain
