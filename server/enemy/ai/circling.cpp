#include "server/enemy/ai/agent.hpp"
#include "server/enemy/ai/judge.hpp"
#include "server/enemy/ai/route.hpp"

// Where terrain leaves no room for a spiral, the enemy tacks: it keeps as near to its way as it can without
// heading at its target. It takes no step that terrain would cut short, because the slide could be straight.

namespace skerry::enemy::ai {
namespace {

constexpr Length room_for_a_spiral = 600;
constexpr Angle least_off_straight = Angle::from_degrees(25);
constexpr Angle tack_increment = Angle::from_degrees(14);
constexpr int widest_tack = 4; ///< In increments.
/// A flow field may send a body straight on toward a distant wall, so only this much of that lane is kept
/// clear.
constexpr Length lane_kept_in_a_horde = 4 * one_u;

Angle turned_to_side(Angle from, Angle by, int side) {
    return side > 0 ? from + by : from - by;
}

/// A body moves along the step's larger axis first, so there must be room for that too.
bool has_room_for(const Self& self, Vec2 step) {
    const world::TileMap& map = self.senses.map;
    const world::Axis lead = world::larger_axis(step);
    return map.passes(self.at(), self.at() + step, self.kind.half_size, self.barriers()) &&
           map.fits(self.at() + on_axis(lead, part(step, lead)), self.kind.half_size, self.barriers());
}

/// The step nearest to `wanted` that will do. It is to the side that the enemy is keeping, if it can be.
template <typename WillDo>
std::optional<Vec2> nearest_tack(Agent& agent, Vec2 wanted, WillDo will_do) {
    const int kept = current_side(agent);
    for (const Length stride : {length(wanted), length(wanted) / 2}) {
        for (const int side : {kept, -kept}) {
            Angle heading = angle_of(wanted);
            for (int i = 0; i < widest_tack; ++i) {
                heading = turned_to_side(heading, tack_increment, side);
                if (const Vec2 step = along(heading, stride); will_do(step)) {
                    take_side(agent, side);
                    return step;
                }
            }
        }
    }
    return std::nullopt;
}

/// Turns `wanted` off the line to the target, keeping the lane of `way` clear if it can.
Vec2 tack(Agent& agent, motion::Journey way, Vec2 wanted, Angle inward, Angle least) {
    const Self& self = agent.self;
    const auto is_aslant = [&](Vec2 step) {
        return !within(angle_of(step), inward, least) && has_room_for(self, step);
    };
    const auto keeps_lane = [&](Vec2 step) {
        way.from = self.at() + step;
        return is_aslant(step) && lane_is_clear(self.senses.map, way);
    };
    if (is_aslant(wanted)) {
        take_side(agent, turn_between(inward, angle_of(wanted)) > 0 ? 1 : -1);
        return wanted;
    }
    if (const std::optional<Vec2> step = nearest_tack(agent, wanted, keeps_lane)) {
        return *step;
    }
    if (Route& route = agent.mind.route; route.leg.waypoint && !route.waiting_since) {
        route.replan_at = self.now();
    }
    // It goes straight only in a gap that is no wider than itself, where to stand for ever would be worse.
    return nearest_tack(agent, wanted, is_aslant).value_or(wanted);
}

Vec2 tack_along_route(Agent& agent, const Actor& about, ActorId quarry, Angle inward, Angle least,
                      Length stride) {
    const Self& self = agent.self;
    Route& route = agent.mind.route;
    // A tacking body seldom lands on the very waypoint.
    if (route.leg.waypoint && !route.waiting_since && within(self.at(), *route.leg.waypoint, stride)) {
        route.replan_at = self.now();
    }
    const Vec2 step = step_along_route(agent, about.at, stride, quarry);
    if (step == Vec2{} || self.now() < route.detour_ends) {
        return step;
    }
    motion::Journey way = journey_to(self, about);
    if (route.leg.waypoint ||
        (self.senses.is_horde() && !within(way.from, way.to, 2 * lane_kept_in_a_horde))) {
        // Such a goal is touched when the body's centre is on it.
        way.to = route.leg.waypoint ? *route.leg.waypoint
                                    : way.from + with_length(way.to - way.from, lane_kept_in_a_horde);
        way.goal_half_size = -way.half_size;
    }
    return tack(agent, way, step, inward, least);
}

/// In a horde, one that is on a route keeps to it until its next plan, and does not look along the lane
/// meanwhile.
bool needs_a_route(const Self& self, const motion::Journey& way) {
    const Route& route = self.mind.route;
    return (self.senses.is_horde() && is_current(route, self.now()) &&
            !needs_a_plan(route, self.at(), self.now())) ||
           !lane_is_clear(self.senses.map, way);
}

} // namespace

[[gnu::hot, gnu::noinline]] Vec2 circle(Agent& agent, const defs::Behavior& behavior, const Actor& about,
                                        Length stride) {
    const Self& self = agent.self;
    const Angle inward = angle_of(bearing(self, about.at));
    const Angle least{std::min(behavior.spiral.turns, least_off_straight.turns)};
    const motion::Journey way = journey_to(self, about);
    if (behavior.path == defs::Path::graph && needs_a_route(self, way)) {
        return tack_along_route(agent, about, quarry_of(behavior, about), inward, least, stride);
    }
    const int kept = current_side(agent);
    for (const int side : {kept, -kept}) {
        const Angle heading = turned_to_side(inward, behavior.spiral, side);
        if (self.senses.map.plain_floor(self.at(), self.kind.half_size + room_for_a_spiral) ||
            (has_room_for(self, along(heading, room_for_a_spiral)) &&
             has_room_for(self, along(heading, stride)))) {
            take_side(agent, side);
            return along(heading, stride);
        }
    }
    const bool closes_in = behavior.spiral.turns < core::quarter_turn.turns;
    return closes_in && stride > 0 ? tack(agent, way, along(inward, stride), inward, least)
                                   : along(turned_to_side(inward, behavior.spiral, kept), stride);
}

} // namespace skerry::enemy::ai
