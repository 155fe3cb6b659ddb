#include "client/bot/brain.hpp"

#include "shared/core/random.hpp"

#include <algorithm>
#include <cstdlib>
#include <span>
#include <tuple>
#include <utility>
#include <vector>

namespace skerry::bot {
namespace {

/// This margin covers the gap between where the character is shown and where its next input leaves it.
constexpr Length caution = 150;
/// A telegraph does not say how fast its shot will fly, so this speed is assumed until the shot is fired.
constexpr Speed usual_shot_speed{10 * one_u};
/// A projectile further off than this is ignored, because it may yet hit a wall or someone else.
constexpr Ticks projectile_horizon{20};
constexpr std::int32_t directions = 12;

struct Threat {
    Ticks in;
    bool interruptible = false;
};

/// A bot that saw everything would never be hit, and would tell a designer nothing about a person's game.
bool overlooks(const link::View& view, std::uint32_t attack) {
    constexpr std::uint64_t one_in = 5;
    return core::mix(index_of(view.seat.value_or(Seat{})), attack) % one_in == 0;
}

/// Returns how far the shape travels before it first covers the target. Its whole sweep must cover it.
Length travel_before_contact(world::Shape shape, Vec2 target, Length half_size) {
    Length clear = 0;
    Length touching = shape.travel;
    while (touching - clear > caution) {
        shape.travel = (clear + touching) / 2;
        (covers(shape, target, half_size) ? touching : clear) = shape.travel;
    }
    return clear;
}

bool reaches(const link::View& view, const world::Shape& shape, Vec2 at, Length half_size) {
    return covers(shape, at, half_size) && view.map->in_sight(nearest_origin(shape, at), at);
}

std::optional<Threat> threat_from(const link::View& view, const replica::Telegraph& telegraph, Vec2 at,
                                  Length half_size) {
    if (telegraph.harmless || !reaches(view, telegraph.shape, at, half_size)) {
        return std::nullopt;
    }
    // The sweep's remaining travel is spread over the remaining time in which the attack can hit.
    const Ticks opens = std::max(telegraph.hits, view.whole_tick());
    const Length before = travel_before_contact(telegraph.shape, at, half_size);
    const std::int64_t on_the_way = telegraph.shot ? before / usual_shot_speed.per_tick()
                                                   : std::int64_t{before} * (telegraph.ends - opens).count /
                                                         std::max(telegraph.shape.travel, 1);
    return Threat{opens - view.whole_tick() + Ticks{static_cast<std::int32_t>(on_the_way)},
                  telegraph.interruptible};
}

std::optional<Threat> threat_from(const link::View& view, const replica::Projectile& projectile, Vec2 at,
                                  Length half_size) {
    const Length stride = std::max(length(projectile.velocity), 1);
    const world::Shape path{.origin = projectile.at,
                            .facing = angle_of(projectile.velocity),
                            .reach = projectile.radius,
                            .travel = stride * projectile_horizon.count};
    if (projectile.harmless || projectile.lobbed || !reaches(view, path, at, half_size)) {
        return std::nullopt;
    }
    return Threat{{travel_before_contact(path, at, half_size) / stride}};
}

/// Returns the living enemies that a step of that length could meet, each grown by the player's size.
std::vector<world::Body> obstacles_near(const link::View& view, Vec2 at, Length step) {
    std::vector<world::Body> obstacles;
    for (const link::Enemy& enemy : view.enemies) {
        const Length half_size = view.archetype(enemy).half_size + view.catalogue->player.half_size;
        if (enemy.net.phase != world::Phase::dead && world::overlap(enemy.at, at, half_size + step)) {
            obstacles.push_back({enemy.at, half_size, enemy.net.actor_id});
        }
    }
    return obstacles;
}

bool any_covers(std::span<const world::Body> obstacles, Vec2 at) {
    return std::ranges::any_of(
        obstacles, [at](const world::Body& body) { return world::overlap(body.at, at, body.half_size); });
}

/// Finds the first attack that would hit a player who stayed at `at`. Like a person, a bot overlooks a few.
std::optional<Threat> threat_at(const link::View& view, Vec2 at) {
    if (view.map->under(at) == world::Tile::home) {
        return std::nullopt;
    }
    const Length half_size = view.catalogue->player.half_size + caution;
    std::optional<Threat> first;
    const auto consider = [&](const auto& attack) {
        const std::optional<Threat> threat =
            overlooks(view, attack.id) ? std::nullopt : threat_from(view, attack, at, half_size);
        first = threat && (!first || threat->in < first->in) ? threat : first;
    };
    std::ranges::for_each(view.telegraphs, consider);
    std::ranges::for_each(view.projectiles, consider);
    return first;
}

/// Returns the move of about `distance` that ends in the safest place. Ties go to the nearest to
/// `destination`.
Vec2 escape_offset(const link::View& view, Vec2 from, Length distance, Vec2 destination) {
    const std::vector<world::Body> obstacles = obstacles_near(view, from, one_u);
    Vec2 best;
    std::optional<std::tuple<bool, bool, Length>> least_bad;
    for (std::int32_t i = 0; i < directions; ++i) {
        const Vec2 way = along(Angle::from_degrees(360.0 * i / directions), distance);
        const Vec2 end =
            view.map->furthest(from, from + way, view.catalogue->player.half_size, world::blocks_player);
        const bool blocked =
            within(end, from, distance / 3) || any_covers(obstacles, from + with_length(way, one_u / 2));
        const std::tuple badness{blocked, threat_at(view, end).has_value(), length(end - destination)};
        if (!least_bad || badness < *least_bad) {
            least_bad = badness;
            best = way;
        }
    }
    return best;
}

constexpr Ticks plan_lasts{12};
constexpr Ticks stall_limit = one_second * 60;
/// A press of ready shows in the view within this time. A second press before then would undo the first.
constexpr Ticks ready_patience{45};
/// A dodge is begun this long before the hit, which puts the hit early in its invulnerable time.
constexpr Ticks dodge_lead{2};
constexpr Length sidestep = 2 * one_u;
constexpr Length look_before_stepping = 400;
constexpr Length strike_slack = 400;

/// The difference may have either sign, because a restarted server counts ticks from 0 again.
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
    // Like a person, the bot keeps one technique selected, and does not fire them all at once.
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

/// Attacks the nearest foe in reach, whatever the task. Techniques are saved for foes that are fighting.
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
        input.technique = technique.value_or(world::TechniqueId{0});
    }
}

/// Returns a safe offset to walk by in place of `destination`, and dodges if it is too late to walk.
Vec2 evade(const link::View& view, const link::Player& me, Vec2 destination, world::Input& input) {
    const world::PlayerRules& rules = view.catalogue->player;
    const Vec2 at = me.motion.at;
    const std::optional<Threat> threat = threat_at(view, at);
    if (!threat) {
        return threat_at(view, at + clamped(destination - at, look_before_stepping)) ? Vec2{}
                                                                                     : destination - at;
    }
    if (threat->in <= dodge_lead && me.motion.dodge_cooldown <= one_tick) {
        input.dodge = true;
        return escape_offset(view, at,
                             rules.dodge_speed.per_tick() * std::min(rules.dodge_time, one_second).count,
                             destination);
    }
    // If it could still dodge later, the bot stands its ground and tries to interrupt the attack.
    const bool can_dodge_later = me.motion.dodge_cooldown + dodge_lead <= threat->in;
    return can_dodge_later && threat->interruptible ? destination - at
                                                    : escape_offset(view, at, sidestep, destination);
}

} // namespace

world::Input Brain::decide(const link::View& view) {
    const link::Player* me = view.me();
    if (me == nullptr || style_ == PlayStyle::idle || me->stance == world::Stance::down) {
        return {};
    }
    plan(view, *me);
    world::Input input{.aim = me->motion.facing};
    const Vec2 destination = task_ ? pursue(view, *me, input) : me->motion.at;
    // Like a new player, the bot is careless until it is first hit. Bots that struck first from the start
    // could play for minutes unhurt, and a short run would then show nothing of how enemies hit.
    has_been_hit_ = has_been_hit_ || std::ranges::any_of(view.events, [&](const world::Event& event) {
                        return event.type == world::EventType::hit && event.target == me->actor_id;
                    });
    attack(view, *me, !has_been_hit_, input);
    const bool wary = has_been_hit_ && style_ == PlayStyle::careful;
    const Vec2 offset = wary ? evade(view, *me, destination, input) : destination - me->motion.at;
    walk_toward(input, offset, view.catalogue->player.speed);
    return input;
}

void Brain::plan(const link::View& view, const link::Player& me) {
    const bool fighting = task_ && task_->kind == TaskKind::fight;
    const link::Enemy* foe = fighting ? view.enemy(task_->foe) : nullptr;
    if (foe != nullptr) {
        task_->goal.at = foe->at;
    }
    const bool won = fighting && (foe == nullptr || !is_foe(*foe));
    if (won || planned_on_ != view.map || have_passed(plan_lasts, planned_at_, view)) {
        task_ = choose_task(view, me, {task_ && task_->kind == TaskKind::rest, is_stalled(view)});
        planned_on_ = view.map;
        planned_at_ = view.whole_tick();
    }
}

// A foe that keeps healing out of reach must not hold the party until the land leaves.
bool Brain::is_stalled(const link::View& view) {
    std::uint64_t progress = core::mix(view.catalogue->epoch, view.enemies.size());
    for (const std::uint8_t hits_left : view.prop_hits_left) {
        progress = core::mix(progress, hits_left);
    }
    if (std::exchange(progress_, progress) != progress) {
        progress_at_ = view.whole_tick();
    }
    return have_passed(stall_limit, progress_at_, view);
}

Vec2 Brain::pursue(const link::View& view, const link::Player& me, world::Input& input) {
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

} // namespace skerry::bot
