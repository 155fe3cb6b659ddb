#include "shared/brain/brain.hpp"

#include "shared/brain/crowd.hpp"
#include "shared/brain/evasion.hpp"
#include "shared/core/random.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

namespace skerry::brain {
namespace {

constexpr Ticks plan_lasts{12};
/// This is longer than it takes to walk home from the far end of a land, heal and walk back.
constexpr Ticks stall_limit = one_second * 150;
/// A press of ready shows in the view within this time. A second press before then would undo the first.
constexpr Ticks ready_patience{45};
/// A request shows on the board within this time, unless the link is bad.
constexpr Ticks between_requests{15};
/// The longest that it waits for anyone, at home or before a boss.
constexpr Ticks patience = one_second * 20;
/// It stops this far from a boss, which is beyond the notice of any, until its friends are nearly as close.
constexpr Length gathering_distance = 13 * one_u;

/// The difference may have either sign, because a restarted server counts ticks from 0 again.
bool have_passed(Ticks span, Ticks since, const WorldView& view) {
    return std::abs((view.whole_tick() - since).count) >= span.count;
}

/// Returns `wanted`, until it has been true for the whole of `span`.
bool holds_for(Ticks span, bool wanted, std::optional<Ticks>& since, const WorldView& view) {
    since = wanted ? std::optional(since.value_or(view.whole_tick())) : std::nullopt;
    return wanted && !have_passed(span, *since, view);
}

/// On the very edge, the server might place a player on the other side.
bool is_well_home(const world::TileMap& map, Vec2 at) {
    constexpr Length margin = one_u / 4;
    return map.under(at + Vec2{margin, margin}) == world::Tile::home &&
           map.under(at - Vec2{margin, margin}) == world::Tile::home && map.under(at) == world::Tile::home;
}

} // namespace

std::optional<world::Request> Brain::request(const WorldView& view) {
    const ShownPlayer* me = view.me();
    if (me == nullptr || skill_.style == PlayStyle::idle ||
        (thought_at_ && !have_passed(between_requests, *thought_at_, view))) {
        return std::nullopt;
    }
    thought_at_ = view.whole_tick();
    std::optional<world::Request> request = requests_.next(view, *me, skill_);
    if (request) {
        request->epoch = view.board.epoch;
        asked_at_ = view.whole_tick();
    }
    return request;
}

world::Input Brain::decide(const WorldView& view) {
    const ShownPlayer* me = view.me();
    if (me == nullptr || skill_.style == PlayStyle::idle || me->stance == world::Stance::down) {
        return {};
    }
    const Vec2 at = me->motion.at;
    const ShownEnemy* foe = plan(view, *me);
    world::Input input{.aim = me->motion.facing};
    const bool stands =
        lingers_at_home(view, *me) || waits_for_friends(view, *me, foe) || hesitates(view, foe) || !task_;
    Vec2 destination = stands ? at : pursue(view, *me, input);
    destination = at + clear_of_friends(view, *me, destination - at, input.aim);
    if (destination != at && foe == nullptr) {
        destination = at + Crowd(view, at).way_round(*view.map, destination - at);
    }
    // Like a new player, a bot may be careless until it is first hit. Bots that struck first from the start
    // could play for minutes unhurt, and a short run would then show nothing of how enemies hit.
    has_been_hit_ = has_been_hit_ || std::ranges::any_of(view.events, [&](const world::Event& event) {
                        return event.type == world::EventType::hit && event.target == me->actor_id;
                    });
    const bool alert = has_been_hit_ || !skill_.starts_careless;
    if (skill_.errand == Errand::raid) {
        offence_.attack(view, *me, skill_, foe, !alert, input);
    }
    const Vec2 offset = alert && skill_.style == PlayStyle::careful
                            ? evade(view, attention_.notice(view, skill_), *me, destination, input)
                            : destination - at;
    walk_toward(input, offset, view.rules_of(me->seat).speed);
    return input;
}

const ShownEnemy* Brain::plan(const WorldView& view, const ShownPlayer& me) {
    const auto fighting = [&] { return task_ && task_->kind == TaskKind::fight; };
    const ShownEnemy* foe = fighting() ? view.enemy(task_->foe) : nullptr;
    if (foe != nullptr) {
        task_->goal.at = foe->at;
    }
    const bool won = fighting() && (foe == nullptr || !is_foe(*foe));
    if (!won && planned_on_ == view.map && !have_passed(plan_lasts, planned_at_, view)) {
        return foe;
    }
    follow_objective(view, me);
    const TaskHistory history{task_ && task_->kind == TaskKind::rest, skill_.gives_up && is_stalled(view),
                              objective_at_};
    task_ =
        skill_.errand == Errand::dash ? choose_dash(view, me, skill_.seed) : choose_task(view, me, history);
    planned_on_ = view.map;
    planned_at_ = view.whole_tick();
    return fighting() ? view.enemy(task_->foe) : nullptr;
}

// The board does not say where an objective is, but one that counts down does so while someone stands there.
void Brain::follow_objective(const WorldView& view, const ShownPlayer& me) {
    if (objective_ != view.board.objective) {
        objective_ = view.board.objective;
        objective_changed_at_ = view.whole_tick();
        objective_at_ = objective_at_.value_or(me.motion.at);
    }
    if (!counts_down(view.board) || have_passed(patience, objective_changed_at_, view)) {
        objective_at_.reset();
    }
}

bool Brain::lingers_at_home(const WorldView& view, const ShownPlayer& me) {
    first_cycle_ = first_cycle_.value_or(view.docking.cycle);
    const bool shopping = asked_at_ && !have_passed(between_requests * 2, *asked_at_, view);
    // To set out would start the land's clock while people are still reading the summary. A guest that has
    // only just joined does not wait, so that whoever started it sees it play.
    const bool defers = !skill_.decides && view.board.clock_waits && view.docking.cycle != *first_cycle_ &&
                        view.players.size() > 1;
    const bool home = view.map->under(me.motion.at) == world::Tile::home;
    return holds_for(patience, home && (shopping || defers), lingering_since_, view);
}

bool Brain::waits_for_friends(const WorldView& view, const ShownPlayer& me, const ShownEnemy* foe) {
    const auto lags = [&](const ShownPlayer& other) {
        return !within(other.motion.at, foe->at, gathering_distance + 3 * one_u);
    };
    const bool early = foe != nullptr && is_boss(view, *foe) && !is_roused(*foe) &&
                       within(me.motion.at, foe->at, gathering_distance) &&
                       std::ranges::any_of(view.players, lags);
    return holds_for(patience * 2, early, gathering_since_, view);
}

bool Brain::hesitates(const WorldView& view, const ShownEnemy* foe) {
    return holds_for(skill_.hesitation, foe != nullptr && is_roused(*foe), fighting_since_, view);
}

// A foe that keeps healing out of reach must not hold the party until the land leaves.
bool Brain::is_stalled(const WorldView& view) {
    std::uint64_t progress = core::mix(view.catalogue->epoch, view.enemy_count());
    for (const std::uint8_t hits_left : view.prop_hits_left) {
        progress = core::mix(progress, hits_left);
    }
    for (const ShownEnemy& enemy : view.enemies) {
        progress = is_boss(view, enemy) ? core::mix(progress, enemy.net.health) : progress;
    }
    // A bot that is slow to set out has not been thwarted.
    if (std::exchange(progress_, progress) != progress || view.board.clock_waits) {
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
    } else if (is_well_home(map, at)) {
        // The route ends in the middle of a tile, where the whole party would stand.
        return at;
    }
    const Vec2 next = route.next(map, at);
    input.aim = next == at ? input.aim : angle_of(next - at);
    return next;
}

} // namespace skerry::brain
