#include "server/sim/ai/idle.hpp"

#include "server/sim/ai/route.hpp"
#include "server/sim/ai/steering.hpp"

#include <algorithm>

namespace skerry::sim::ai {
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
    Habit& habit = agent.mind.habit;
    if (!habit.patrol) {
        follow_leader(agent);
        return;
    }
    const std::vector<Vec2>& points = agent.self.senses.patrols[*habit.patrol].points;
    const Vec2 goal = points[habit.patrol_point];
    if (!amble_to(agent, goal, agent.self.kind.patrol_speed) ||
        within(agent.self.at(), goal, patrol_point_radius)) {
        habit.patrol_point = static_cast<std::uint16_t>((habit.patrol_point + 1) % points.size());
        agent.mind.route = {};
    }
}

bool something_ahead(const Self& self, Angle look) {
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
        self.senses.bodies.grid.near(half_way, gaze.travel / 2,
                                     [&](Index i) { found = found || in_view(self.senses.bodies.body(i)); });
    }
    return found;
}

void look_about(Agent& agent) {
    const Self& self = agent.self;
    Mind& mind = agent.mind;
    if (self.now() < mind.habit.next_look) {
        return;
    }
    mind.habit.look = mind.random.angle();
    mind.habit.next_look = self.now() + mind.random.in(self.rules().look_interval);
    if (mind.habit.strolled && mind.random.chance(self.rules().look_busy_chance) &&
        something_ahead(self, mind.habit.look)) {
        mind.phase = world::Phase::look_busy;
        mind.phase_ends = self.now() + mind.random.in(self.rules().look_busy_time);
        mind.habit.next_look += mind.phase_ends - self.now();
    }
}

void wander(Agent& agent) {
    const Self& self = agent.self;
    Mind& mind = agent.mind;
    Habit& habit = mind.habit;
    look_about(agent);
    if (mind.phase == world::Phase::look_busy) {
        return;
    }
    if (self.now() >= habit.next_stroll) {
        const Angle direction = mind.random.angle();
        habit.stroll = mind.post + along(direction, mind.random.between(0, self.kind.wander_radius));
        habit.next_stroll =
            self.now() + (habit.strolled ? mind.random.in(self.kind.wander_interval) : second_stroll);
        habit.strolled = true;
    }
    walk(agent, clamped(habit.stroll - self.at(), agent.stride(self.kind.patrol_speed)));
    // One that changes its mind several times a second is flitting, and would spin if it faced its way.
    if (agent.intent.step != Vec2{} && self.kind.wander_interval.max > second_stroll) {
        agent.turn_along(agent.intent.step);
    } else {
        agent.turn_to(habit.look);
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
        mind.phase = mind.habit.phase;
        mind.aloft = false;
        mind.route = {};
        mind.habit.strolled = false;
        mind.habit.next_stroll = {};
    }
}

void pass_the_time(Agent& agent) {
    Mind& mind = agent.mind;
    switch (mind.phase) {
    case world::Phase::patrol: patrol(agent); break;
    case world::Phase::wander: wander(agent); break;
    case world::Phase::look_busy:
        agent.turn_to(mind.habit.look);
        mind.phase = agent.self.now() >= mind.phase_ends ? world::Phase::wander : mind.phase;
        break;
    default: agent.turn_to(mind.habit.facing); break;
    }
}

} // namespace skerry::sim::ai
