#include "server/enemy/ai/agent.hpp"

namespace skerry::enemy::ai {
namespace {

constexpr Ticks replan_interval{8};
/// A costly search is repeated less often, so that a few lost enemies cannot use up every tick's allowance.
constexpr std::int32_t points_per_tick_of_rest = 400;
constexpr Length headway = 400;
constexpr Length progress = 100;
/// Of two that are jammed, the one with the higher id gives way first.
constexpr Ticks yields_after{12};
constexpr Ticks insists_for{40};
constexpr Range<Ticks> detour_time{{15}, {35}};

void plan(Agent& agent, Vec2 goal) {
    const Self& self = agent.self;
    Route& route = agent.mind.route;
    const motion::Journey journey{self.at(), goal, self.kind.half_size, self.barriers()};
    if (const std::optional<motion::Leg> leg = agent.controls.navigator.plan(self.senses.map, journey)) {
        route.leg = *leg;
        route.replan_at = self.now() + replan_interval + Ticks{leg->effort / points_per_tick_of_rest};
    }
}

void give_way_if_jammed(Agent& agent) {
    const Self& self = agent.self;
    Route& route = agent.mind.route;
    // Only movement toward the goal counts, because two enemies that jostle in a doorway are moving but
    // jammed.
    const motion::Outcome& move = self.last_move();
    route.gained += core::divide_rounded(dot(move.moved, with_length(move.wanted, one_u)), one_u);
    if (route.gained >= headway || self.now() <= route.detour_ends) {
        route.gained = 0;
        route.gained_at = self.now();
    }
    const std::optional<Actor> blocker = self.senses.find(move.first_enemy);
    if (blocker && self.now() - route.gained_at >= (blocker->id < self.id() ? yields_after : insists_for)) {
        const Vec2 back = with_length(self.at() - blocker->at, one_u);
        const std::int32_t veer = agent.mind.random.between(-800, 800);
        route.detour = back + scaled(left_of(back), veer, 1000);
        route.detour_ends = self.now() + agent.mind.random.in(detour_time);
        route.replan_at = route.detour_ends;
    }
}

} // namespace

[[gnu::noinline]] Vec2 step_along_route(Agent& agent, Vec2 goal, Length stride) {
    const Self& self = agent.self;
    Route& route = agent.mind.route;
    if (route.last_used + one_tick < self.now()) {
        route = {.gained_at = self.now(), .shortest = INT32_MAX, .shortest_at = self.now()};
    }
    route.last_used = self.now();
    give_way_if_jammed(agent);
    if (self.now() < route.detour_ends) {
        return with_length(route.detour, stride);
    }
    if (self.now() >= route.replan_at || (route.leg.reachable && route.leg.waypoint == self.at())) {
        plan(agent, goal);
    }
    return clamped(route.leg.waypoint.value_or(goal) - self.at(), stride);
}

bool out_of_patience(Agent& agent, Vec2 goal) {
    const Self& self = agent.self;
    Route& route = agent.mind.route;
    const Length left = length(route.leg.waypoint.value_or(goal) - self.at()) + route.leg.beyond;
    // Progress is measured against the best so far, which can only fall, so every journey ends.
    if (left <= route.shortest - progress) {
        route.shortest = left;
        route.shortest_at = self.now();
    }
    return self.now() - route.shortest_at >= self.rules().return_patience;
}

} // namespace skerry::enemy::ai
