#include "server/enemy/ai/agent.hpp"

#include <algorithm>

namespace skerry::enemy::ai {
namespace {

constexpr Length patrol_point_radius = 600;
constexpr Length heel_distance = 1200;
constexpr Ticks second_stroll = Ticks::from_seconds(0.5);

/// False once it has made no progress for too long.
bool amble_to(Agent& agent, Vec2 goal, Ratio pace) {
    const Vec2 step = step_along_route(agent, goal, agent.stride(pace));
    walk(agent, step);
    agent.turn_along(step);
    return !out_of_patience(agent, goal);
}

void follow_leader(Agent& agent) {
    const std::optional<Actor> leader = agent.self.team_mate(agent.mind.leader);
    if (!leader) {
        return;
    }
    const Length gap = agent.self.distance_to(leader->at) - leader->half_size;
    if (gap > heel_distance) {
        amble_to(agent, leader->at, gap > 2 * heel_distance ? Ratio{} : agent.self.kind.patrol_speed);
    }
}

void patrol(Agent& agent) {
    IdleState& idle = agent.mind.idle;
    if (!idle.patrol) {
        follow_leader(agent);
        return;
    }
    const std::vector<Vec2>& points = agent.self.senses.patrols[*idle.patrol].points;
    const Vec2 goal = points[idle.patrol_point];
    if (!amble_to(agent, goal, agent.self.kind.patrol_speed) ||
        within(agent.self.at(), goal, patrol_point_radius)) {
        idle.patrol_point = static_cast<std::uint16_t>((idle.patrol_point + 1) % points.size());
        agent.mind.route = {};
    }
}

[[gnu::noinline]] bool something_ahead(const Self& self, Angle look) {
    const world::Shape gaze{.origin = self.at(), .facing = look, .travel = self.rules().look_busy_range};
    const auto in_view = [&](const world::Body& body) {
        return body.id != self.id() && dot(body.at - self.at(), along(look, one_u)) > 0 &&
               covers(gaze, body.at, body.half_size);
    };
    const Vec2 half_way = self.at() + along(look, gaze.travel / 2);
    bool found = !self.sees(self.at() + along(look, gaze.travel)) ||
                 std::ranges::any_of(self.senses.players, [&](const Actor& player) {
                     return in_view({player.at, player.half_size, player.id});
                 });
    if (!found) {
        sample_near(self.senses.bodies, half_way, gaze.travel / 2,
                    [&](Index i) { found = found || in_view(self.senses.bodies.body(i)); });
    }
    return found;
}

void look_about(Agent& agent) {
    const Self& self = agent.self;
    Mind& mind = agent.mind;
    if (self.now() < mind.idle.next_look) {
        return;
    }
    mind.idle.look = mind.random.angle();
    mind.idle.next_look = self.now() + mind.random.in(self.rules().look_interval);
    if (mind.idle.strolled && mind.random.chance(self.rules().look_busy_chance) &&
        something_ahead(self, mind.idle.look)) {
        mind.phase = world::Phase::look_busy;
        mind.phase_ends = self.now() + mind.random.in(self.rules().look_busy_time);
        mind.idle.next_look += mind.phase_ends - self.now();
    }
}

void wander(Agent& agent) {
    const Self& self = agent.self;
    Mind& mind = agent.mind;
    IdleState& idle = mind.idle;
    look_about(agent);
    if (mind.phase == world::Phase::look_busy) {
        return;
    }
    if (self.now() >= idle.next_stroll) {
        const Angle direction = mind.random.angle();
        idle.stroll = mind.post + along(direction, mind.random.between(0, self.kind.wander_radius));
        idle.next_stroll =
            self.now() + (idle.strolled ? mind.random.in(self.kind.wander_interval) : second_stroll);
        idle.strolled = true;
    }
    walk(agent, clamped(idle.stroll - self.at(), agent.stride(self.kind.patrol_speed)));
    // An enemy that picks a new point several times a second would spin if it turned to face each one.
    if (agent.intent.step != Vec2{} && self.kind.wander_interval.max > second_stroll) {
        agent.turn_along(agent.intent.step);
    } else {
        agent.turn_to(idle.look);
    }
}

} // namespace

void return_to_post(Agent& agent) {
    const Self& self = agent.self;
    Mind& mind = agent.mind;
    const bool can_rest =
        self.kind.hover > 0 || self.senses.map.fits(self.at(), self.kind.half_size, world::blocks_walker);
    if ((can_rest && within(self.at(), mind.post, self.rules().return_radius)) ||
        !amble_to(agent, mind.post, self.kind.patrol_speed)) {
        mind.phase = mind.idle.phase;
        mind.aloft = false;
        mind.barred_for = {};
        mind.route = {};
        mind.idle.strolled = false;
        mind.idle.next_stroll = {};
    }
}

void act_idle(Agent& agent) {
    Mind& mind = agent.mind;
    switch (mind.phase) {
    case world::Phase::patrol: patrol(agent); break;
    case world::Phase::wander: wander(agent); break;
    case world::Phase::look_busy:
        agent.turn_to(mind.idle.look);
        mind.phase = agent.self.now() >= mind.phase_ends ? world::Phase::wander : mind.phase;
        break;
    default: agent.turn_to(mind.idle.facing); break;
    }
}

} // namespace skerry::enemy::ai
