#include "server/enemy/ai/route.hpp"

#include "server/enemy/ai/agent.hpp"

#include <algorithm>
#include <cstdlib>
#include <functional>

namespace skerry::enemy::ai {
namespace {

constexpr Ticks replan_interval{8};
/// In a horde a plan also lasts a tick for each stretch of this length to the goal, up to a limit, because
/// the way to a distant goal changes slowly.
constexpr Length distance_per_tick_of_rest = 2 * one_u;
constexpr Ticks longest_rest{24};
/// The places of flow fields that a tick may visit: so many, and so many more for each enemy.
constexpr std::int32_t field_places_per_tick = 16384;
constexpr std::int32_t field_places_per_enemy = 2;
/// A search is repeated a tick later, and queues as if it had asked a tick later, for this many points.
constexpr std::int32_t points_per_tick_of_rest = 400;
constexpr Length progress = 100;
constexpr Range<Ticks> detour_time{{15}, {35}};

Route fresh_route(Ticks now) {
    return {.last_used = now, .gained_at = now, .shortest = INT32_MAX, .shortest_at = now};
}

Ticks life_of_plan(const Senses& senses, const motion::Journey& journey) {
    const Vec2 way = journey.to - journey.from;
    const Ticks rest{(std::abs(way.x) + std::abs(way.y)) / distance_per_tick_of_rest};
    return replan_interval + (senses.is_horde() ? std::min(rest, longest_rest) : Ticks{});
}

/// Searches within the route's limit. If that is too little it raises the limit, and gives false.
bool search(Route& route, const Senses& senses, motion::Navigator& navigator,
            const motion::Journey& journey) {
    const std::optional<motion::Leg> leg = navigator.plan(senses.map, journey, route.limit);
    route.limit =
        std::clamp(leg ? 2 * leg->effort : 4 * route.limit, motion::shortest_search, motion::longest_search);
    if (leg) {
        route.leg = *leg;
        route.replan_at =
            senses.now + life_of_plan(senses, journey) + Ticks{leg->effort / points_per_tick_of_rest};
        route.waiting_since.reset();
    }
    return leg.has_value();
}

/// False if there is no field to be had.
bool follow_field(Agent& agent, const motion::Journey& journey, ActorId quarry) {
    const Self& self = agent.self;
    Route& route = agent.mind.route;
    const motion::Guidance guidance = agent.controls.flow_fields.guide(
        self.senses.map, agent.controls.navigator, quarry, journey, self.now());
    if (guidance.refused()) {
        return false;
    }
    if (guidance.request) {
        agent.requests().fields.push_back(*guidance.request);
    }
    route.waiting_since.reset();
    if (guidance.leg) {
        route.leg = *guidance.leg;
        return true;
    }
    // It keeps going as it was, and looks again about when a field of that size will be ready.
    route.replan_at = self.now() + Ticks{std::max(2 * guidance.request->key.level - 3, 1)};
    if (route.leg.waypoint == self.at()) {
        route.leg.waypoint.reset();
    }
    return true;
}

[[gnu::noinline]] void plan(Agent& agent, Vec2 goal, ActorId quarry) {
    const Self& self = agent.self;
    const motion::Journey journey{self.at(), goal, self.kind.half_size, self.barriers()};
    Route& route = agent.mind.route;
    motion::Navigator& navigator = agent.controls.navigator;
    while (!self.senses.is_horde() && navigator.admits_at_once(route.limit)) {
        if (search(route, self.senses, navigator, journey)) {
            return;
        }
    }
    // Even with no search it can learn that the way is straight, or that there is none.
    route.replan_at = self.now() + life_of_plan(self.senses, journey);
    const bool shares_fields = self.senses.is_horde() && quarry != ActorId::none && self.team() == Team::wild;
    if (self.senses.map.passes(journey.from, journey.to, journey.half_size, journey.barriers)) {
        route.leg = {};
        route.waiting_since.reset();
    } else if (!shares_fields || !follow_field(agent, journey, quarry)) {
        route.leg.reachable = agent.regions().connect(self.senses.map, journey);
        route.waiting_since = route.waiting_since.value_or(self.now());
    }
}

Ticks turn_in_queue(const Route& route) {
    return *route.waiting_since + Ticks{route.limit / points_per_tick_of_rest};
}

[[gnu::noinline]] void back_off_from(Agent& agent, ActorId blocker) {
    const Self& self = agent.self;
    const Index other = self.senses.table.find(blocker);
    if (other == no_index) {
        return;
    }
    Route& route = agent.mind.route;
    const Vec2 back = with_length(self.at() - self.senses.bodies.at[other], one_u);
    const std::int32_t veer = agent.mind.random.between(-800, 800);
    route.detour = back + scaled(left_of(back), veer, 1000);
    route.detour_ends = self.now() + agent.mind.random.in(detour_time);
    route.replan_at = route.detour_ends;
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
    const bool following = follows_an_edge(route, self.now());
    if (following || looks_for_an_edge(self.last_move(), self.id(), self.now())) {
        if (const std::optional<Vec2> step = step_along_edge(agent, goal, stride, following)) {
            return *step;
        }
    }
    return clamped(goal.at - self.at(), stride);
}

[[gnu::hot, gnu::flatten, gnu::noinline]] Vec2 step_along_route(Agent& agent, Vec2 goal, Length stride,
                                                                ActorId quarry) {
    const Self& self = agent.self;
    Route& route = agent.mind.route;
    if (!is_current(route, self.now()) || route.edge.side != 0) {
        route = fresh_route(self.now());
    }
    route.last_used = self.now();
    count_headway(route, self.last_move().moved, with_length(self.last_move().wanted, one_u), self.now());
    if (is_jammed(route, self.last_move(), self.id(), self.now())) {
        back_off_from(agent, self.last_move().first_enemy);
    }
    if (self.now() < route.detour_ends) {
        return with_length(route.detour, stride);
    }
    if (needs_a_plan(route, self.at(), self.now())) {
        plan(agent, goal, quarry);
    }
    if (route.waiting_since) {
        agent.requests().paths.push_back({turn_in_queue(route), self.id(), self.index, goal});
    }
    return clamped(route.leg.waypoint.value_or(goal) - self.at(), stride);
}

[[gnu::noinline]] void answer_path_requests(const Senses& senses, Controls& controls) {
    std::vector<PathRequest>& queue = controls.workspace.requests.paths;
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

void answer_field_requests(const Senses& senses, Controls& controls) {
    motion::FlowFields& fields = controls.flow_fields;
    std::vector<motion::FieldRequest>& requests = controls.workspace.requests.fields;
    for (const motion::FieldRequest& request : requests) {
        fields.ask(senses.map, request, senses.now);
    }
    requests.clear();
    fields.follow(senses.map, controls.navigator, senses.now, [&](ActorId id) {
        const std::optional<Actor> quarry = senses.find(id);
        return quarry ? std::optional(quarry->at) : std::nullopt;
    });
    const auto enemies = static_cast<std::int32_t>(senses.bodies.size());
    fields.spread(senses.map, controls.navigator, senses.now,
                  field_places_per_tick + field_places_per_enemy * enemies, controls.crew);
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
