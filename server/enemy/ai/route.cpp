#include "server/enemy/ai/agent.hpp"

#include <algorithm>
#include <functional>

namespace skerry::enemy::ai {
namespace {

constexpr Ticks replan_interval{8};
/// A search is repeated a tick later, and queues as if it had asked a tick later, for this many points.
constexpr std::int32_t points_per_tick_of_rest = 400;
/// One that is up against a long wall looks for a way round only this often.
constexpr std::uint32_t edge_interval = 6;
constexpr Length headway = 400;
constexpr Length progress = 100;
/// Of two that are jammed, the one with the higher id gives way first.
constexpr Ticks yields_after{12};
constexpr Ticks insists_for{40};
constexpr Range<Ticks> detour_time{{15}, {35}};

Route fresh_route(Ticks now) {
    return {.last_used = now, .gained_at = now, .shortest = INT32_MAX, .shortest_at = now};
}

/// Searches within the route's limit. If that is too little it raises the limit, and gives false.
bool search(Route& route, const Senses& senses, motion::Navigator& navigator,
            const motion::Journey& journey) {
    const std::optional<motion::Leg> leg = navigator.plan(senses.map, journey, route.limit);
    route.limit =
        std::clamp(leg ? 2 * leg->effort : 4 * route.limit, motion::shortest_search, motion::longest_search);
    if (leg) {
        route.leg = *leg;
        route.replan_at = senses.now + replan_interval + Ticks{leg->effort / points_per_tick_of_rest};
        route.waiting_since.reset();
    }
    return leg.has_value();
}

void plan(Agent& agent, const motion::Journey& journey) {
    const Self& self = agent.self;
    Route& route = agent.mind.route;
    motion::Navigator& navigator = agent.controls.navigator;
    while (navigator.admits_at_once(route.limit)) {
        if (search(route, self.senses, navigator, journey)) {
            return;
        }
    }
    // Even with no search it can learn that the way is straight, or that there is none.
    route.replan_at = self.now() + replan_interval;
    if (self.senses.map.passes(journey.from, journey.to, journey.half_size, journey.barriers)) {
        route.leg = {};
        route.waiting_since.reset();
    } else {
        route.leg.reachable = navigator.can_reach(self.senses.map, journey);
        route.waiting_since = route.waiting_since.value_or(self.now());
    }
}

Ticks turn_in_queue(const Route& route) {
    return *route.waiting_since + Ticks{route.limit / points_per_tick_of_rest};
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

[[gnu::noinline]] std::optional<Vec2> step_along_edge(Agent& agent, const Actor& goal, Length stride,
                                                      bool following) {
    const Self& self = agent.self;
    Route& route = agent.mind.route;
    const motion::Journey journey = journey_to(self, goal);
    const motion::Edge edge = following ? route.edge : motion::Edge{self.at()};
    if (is_past(self.senses.map, journey, edge.met)) {
        return std::nullopt;
    }
    if (!following || self.now() >= route.replan_at || within(self.at(), *route.leg.waypoint, stride)) {
        const std::optional<motion::WayRound> way = way_round(self.senses.map, journey, edge);
        if (!way) {
            return std::nullopt;
        }
        route = fresh_route(self.now());
        route.edge = {edge.met, way->side};
        route.leg.waypoint = way->waypoint;
        route.replan_at = self.now() + replan_interval;
    }
    route.last_used = self.now();
    return clamped(*route.leg.waypoint - self.at(), stride);
}

} // namespace

Vec2 step_straight(Agent& agent, const Actor& goal, Length stride) {
    const Self& self = agent.self;
    const Route& route = agent.mind.route;
    const bool following =
        route.edge.side != 0 && route.last_used + one_tick >= self.now() && route.leg.waypoint.has_value();
    if (following ||
        (self.last_move().terrain && (self.now().count + index_of(self.id())) % edge_interval == 0)) {
        if (const std::optional<Vec2> step = step_along_edge(agent, goal, stride, following)) {
            return *step;
        }
    }
    return clamped(goal.at - self.at(), stride);
}

[[gnu::noinline]] Vec2 step_along_route(Agent& agent, Vec2 goal, Length stride) {
    const Self& self = agent.self;
    Route& route = agent.mind.route;
    if (route.last_used + one_tick < self.now() || route.edge.side != 0) {
        route = fresh_route(self.now());
    }
    route.last_used = self.now();
    give_way_if_jammed(agent);
    if (self.now() < route.detour_ends) {
        return with_length(route.detour, stride);
    }
    const motion::Journey journey{self.at(), goal, self.kind.half_size, self.barriers()};
    if (self.now() >= route.replan_at || (!route.waiting_since && route.leg.waypoint == self.at())) {
        plan(agent, journey);
    }
    if (route.waiting_since) {
        agent.controls.path_requests.push_back({turn_in_queue(route), self.id(), self.index, goal});
    }
    return clamped(route.leg.waypoint.value_or(goal) - self.at(), stride);
}

[[gnu::noinline]] void answer_path_requests(const Senses& senses, Controls& controls) {
    std::vector<PathRequest>& queue = controls.path_requests;
    const auto place = [](const PathRequest& request) { return std::pair(request.turn, request.id); };
    std::ranges::make_heap(queue, std::greater{}, place);
    while (!queue.empty() && controls.navigator.has_allowance()) {
        std::ranges::pop_heap(queue, std::greater{}, place);
        PathRequest& request = queue.back();
        const Index i = request.enemy;
        Route& route = controls.minds[i].route;
        const motion::Journey journey{senses.bodies.at[i], request.goal, senses.bodies.half_size[i],
                                      senses.bodies.barriers(i)};
        // One whose journey has ended since it asked is no longer waiting.
        if (!route.waiting_since || search(route, senses, controls.navigator, journey)) {
            queue.pop_back();
        } else {
            request.turn = turn_in_queue(route);
            std::ranges::push_heap(queue, std::greater{}, place);
        }
    }
    queue.clear();
}

bool out_of_patience(Agent& agent, Vec2 goal) {
    const Self& self = agent.self;
    Route& route = agent.mind.route;
    if (route.waiting_since) {
        route.shortest_at += one_tick;
        return false;
    }
    const Length left = length(route.leg.waypoint.value_or(goal) - self.at()) + route.leg.beyond;
    // Progress is measured against the best so far, which can only fall, so every journey ends.
    if (left <= route.shortest - progress) {
        route.shortest = left;
        route.shortest_at = self.now();
    }
    return self.now() - route.shortest_at >= self.rules().return_patience;
}

} // namespace skerry::enemy::ai
