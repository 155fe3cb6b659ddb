
#include "server/enemy/ai/agent.hpp"
#include "server/enemy/ai/judge.hpp"

#include <algorithm>
#include <cstdlib>

namespace skerry::enemy::ai {
namespace {

constexpr Length look_ahead = 600;

void start_side(Agent& agent, int side) {
    Mind& mind = agent.mind;
    mind.side = static_cast<std::int8_t>(side);
    mind.side_since = agent.self.now();
    mind.side_ends = agent.self.now() + mind.random.in(agent.self.kind.side_time);
}

[[gnu::hot, gnu::flatten, gnu::noinline]] Vec2 strafe(Agent& agent, Vec2 about, std::optional<Length> orbit,
                                                      Length stride) {
    const Vec2 inward = bearing(agent.self, about);
    const Length error = orbit ? agent.self.distance_to(about) - *orbit : 0;
    return with_length(strafing_way(inward, current_side(agent), error), stride);
}

/// The direction to flee in: straight away if there is room, and otherwise the nearest direction that has
/// some.
[[gnu::noinline]] Vec2 flee_round_walls(const Self& self, Vec2 from, Length stride) {
    const Angle away = angle_of(-bearing(self, from));
    for (const double degrees : {0, 40, -40, 80, -80}) {
        const Angle way = away + Angle::from_degrees(degrees * self.mind.side);
        if (self.senses.map.passes(self.at(), self.at() + along(way, look_ahead), self.kind.half_size,
                                   self.barriers())) {
            return along(way, stride);
        }
    }
    return along(away, stride);
}

Vec2 step_for(Agent& agent, const defs::Behavior& behavior, const Actor& subject, Length stride) {
    const Self& self = agent.self;
    const Vec2 goal = subject.at;
    const bool routed = behavior.path == defs::Path::graph;
    switch (behavior.move) {
    case defs::Move::stop: return {};
    case defs::Move::chase:
        return routed ? step_along_route(agent, goal, stride, quarry_of(behavior, subject))
                      : step_straight(agent, subject, stride);
    case defs::Move::strafe: return strafe(agent, goal, behavior.orbit, stride);
    case defs::Move::flee:
        return routed ? flee_round_walls(self, goal, stride) : with_length(-bearing(self, goal), stride);
    case defs::Move::circle: return circle(agent, behavior, subject, stride);
    }
    return {};
}

bool inside_charge_ring(const Self& self, Vec2 point) {
    return self.kind.charge_ring > 0 && !self.further_than(point, self.kind.charge_ring);
}

Length stride_for(const Agent& agent, const defs::Behavior& behavior) {
    return agent.stride(pace_of(behavior, agent.mind.phase, agent.self.rules()));
}

void aim(Agent& agent, defs::Aim how, const Actor& subject) {
    const Self& self = agent.self;
    const auto watch = [&](const Actor* watched) {
        agent.turn_along(watched != nullptr ? watched->at - self.at() : agent.intent.step);
    };
    switch (how) {
    case defs::Aim::target: watch(&subject); break;
    case defs::Aim::enemy: watch(self.opponent()); break;
    case defs::Aim::leader: {
        const std::optional<Actor> leader = self.team_mate(self.mind.leader);
        watch(leader ? &*leader : nullptr);
        break;
    }
    case defs::Aim::move_direction: watch(nullptr); break;
    case defs::Aim::none: break;
    }
}

[[gnu::noinline]] bool inside_a_minimum_range(const Self& self, const Actor& opponent) {
    const Length distance = self.distance_to(opponent.at);
    bool too_near = false;
    for (const defs::Attack& attack : self.kind.attacks) {
        if (suits(self, attack, opponent) && (self.mind.berserk || !attack.berserk_only)) {
            if (attack.range.holds(distance)) {
                return false;
            }
            too_near = too_near || distance < attack.range.min;
        }
    }
    return too_near;
}

[[gnu::noinline]] void step_round(Agent& agent, Vec2 step, const Actor& player) {
    const Self& self = agent.self;
    const Length width = self.kind.half_size + player.half_size;
    const Vec2 offset = player.at - self.at();
    if (!world::overlap(self.at(), player.at, width + look_ahead) || dot(offset, step) <= 0) {
        return;
    }
    // Across the step, two squares together are as wide as their half-sizes times |cos| + |sin|.
    if (std::abs(cross(step, offset)) < std::int64_t{width} * (std::abs(step.x) + std::abs(step.y))) {
        const Vec2 aside = cross(step, offset) > 0 ? -left_of(step) : left_of(step);
        agent.intent.step = with_length(step + aside + aside, length(step));
    }
}

} // namespace

Ratio pace_of(const defs::Behavior& behavior, world::Phase phase, const defs::EnemyRules& rules) {
    const Ratio run = phase == world::Phase::run ? rules.run_speed : Ratio{};
    return behavior.speed * std::max(run, behavior.sprint ? rules.sprint_speed : Ratio{});
}

Vec2 bearing(const Self& self, Vec2 point) {
    return point == self.at() ? along(self.facing, one_u) : with_length(point - self.at(), one_u);
}

int current_side(Agent& agent) {
    const Self& self = agent.self;
    Mind& mind = agent.mind;
    if (changes_side(mind, self.last_move(), self.now())) {
        const bool first = mind.side_ends == Ticks{};
        start_side(agent, first && mind.random.coin() ? mind.side : -mind.side);
    }
    return mind.side;
}

void take_side(Agent& agent, int side) {
    if (side != agent.mind.side) {
        start_side(agent, side);
    }
}

PlayerSet players_in_the_way(const Senses& senses, Vec2 at, Length half_size) {
    return senses.player_index.near(at, half_size + senses.player_index.largest_half_size() + look_ahead);
}

void walk(Agent& agent, Vec2 step) {
    const Self& self = agent.self;
    agent.intent.step = step;
    // Motion does not slide enemies round players, so steering must. A player who is in the fight may block
    // the way, but a player who is down may not.
    const bool fighting = agent.mind.target != ActorId::none;
    if (fighting && self.senses.all_players_standing) {
        return;
    }
    const PlayerSet near = players_in_the_way(self.senses, self.at(), self.kind.half_size);
    for_each_player(self.senses.players, near, [&](const Actor& player) {
        if (!fighting || !player.standing) {
            step_round(agent, step, player);
        }
    });
}

void steer(Agent& agent) {
    const Self& self = agent.self;
    Mind& mind = agent.mind;
    const defs::Behavior* behavior =
        mind.behavior == defs::BehaviorId::none ? nullptr : &self.behavior(mind.behavior);
    std::optional<Actor> storage;
    const Actor* const subject =
        behavior != nullptr ? subject_of(self, *behavior, mind.subject, storage) : self.opponent();
    mind.phase = world::Phase::approach;
    if (subject == nullptr) {
        mind.choose_at = self.now();
        return;
    }
    const bool at_opponent = behavior == nullptr || behavior->target == defs::TargetKind::enemy;
    const defs::Move move = behavior != nullptr ? behavior->move : defs::Move::stop;
    if (mind.held_back && at_opponent && (move == defs::Move::stop || move == defs::Move::chase)) {
        walk(agent, strafe(agent, subject->at, std::nullopt, agent.stride({})));
    } else if (behavior != nullptr) {
        if (at_opponent && move == defs::Move::chase && inside_charge_ring(self, subject->at)) {
            mind.phase = world::Phase::run;
        }
        walk(agent, step_for(agent, *behavior, *subject, stride_for(agent, *behavior)));
    }
    aim(agent, behavior != nullptr ? behavior->aim : defs::Aim::target, *subject);
}

[[gnu::noinline]] void steer_while_attacking(Agent& agent, defs::BehaviorId id, ActorId chosen_friend) {
    const Self& self = agent.self;
    if (id == defs::BehaviorId::none) {
        return;
    }
    const defs::Behavior& behavior = self.behavior(id);
    std::optional<Actor> storage;
    if (const Actor* const subject = subject_of(self, behavior, chosen_friend, storage)) {
        walk(agent, step_for(agent, behavior, *subject, stride_for(agent, behavior)));
    }
}

void drift(Agent& agent) {
    const Self& self = agent.self;
    const Actor* const opponent = self.opponent();
    if (opponent == nullptr) {
        return;
    }
    const auto has_room = [&](Vec2 step) {
        return self.senses.map.fits(self.at() + step, self.kind.half_size, self.barriers());
    };
    // To slide along a wall could take it straight at its opponent, so it turns back instead.
    const Vec2 step = strafe(agent, opponent->at, std::nullopt, agent.stride(self.kind.patrol_speed));
    if (has_room(step)) {
        walk(agent, step);
    } else if (self.now() - agent.mind.side_since >= shortest_side && has_room(-step)) {
        take_side(agent, -agent.mind.side);
        walk(agent, -step);
    }
    agent.turn_along(opponent->at - self.at());
}

void watch_retreat(Agent& agent) {
    const Self& self = agent.self;
    Mind& mind = agent.mind;
    const Actor* const opponent = self.opponent();
    const bool fleeing =
        mind.behavior != defs::BehaviorId::none && self.behavior(mind.behavior).move == defs::Move::flee;
    const bool crowded = opponent != nullptr && self.gap_to(opponent->at) < agent.repertoire.crowded_within;
    if (opponent == nullptr || !(fleeing || (crowded && inside_a_minimum_range(self, *opponent)))) {
        // A cornered enemy that has just attacked is still cornered.
        mind.cornered_for = opponent != nullptr && mind.away != Vec2{} ? mind.cornered_for : Ticks{};
        mind.away = {};
        return;
    }
    // Walking away is not enough, since an opponent may keep up. It must also have gained a quarter of the
    // ground that it could walk in the time allowed.
    const Length distance = self.distance_to(opponent->at);
    const std::int64_t stride = length(self.last_move().wanted);
    const bool backed_away =
        dot(self.last_move().moved, mind.away) * 4 > one_u * stride &&
        std::int64_t{distance - mind.retreat_from} * 4 > stride * self.rules().cornered_time.count;
    if (backed_away || mind.away == Vec2{}) {
        mind.retreat_from = distance;
    } else if (self.cornered()) {
        mind.retreat_from = std::min(mind.retreat_from, distance);
    }
    mind.cornered_for =
        backed_away ? Ticks{} : std::min(mind.cornered_for + one_tick, self.rules().cornered_time);
    mind.away = -bearing(self, opponent->at);
}

} // namespace skerry::enemy::ai
