#include "server/enemy/motion/edge.hpp"

#include "shared/world/body.hpp"

#include <array>

namespace skerry::enemy::motion {
namespace {

/// An obstacle is small if it ends within this much to one side of the body, and is no deeper than this.
constexpr Length widest_obstacle = 4 * one_u;
constexpr Length deepest_obstacle = 5 * one_u;
/// Each obstacle is left at least this much nearer to the goal than it was met, so no walk goes in circles.
constexpr Length least_gain = one_u;
constexpr std::size_t most_corners = 24;

/// A point of the lattice beside an obstacle, and the step that would lead into the obstacle.
struct Foothold {
    Vec2 at;
    Vec2 inward;
};

/// A walk along an edge, from its first point to the one at which the obstacle is past.
struct Trace {
    std::array<Vec2, most_corners> corners{};
    std::size_t count = 0;
    Length cost = 0; ///< Its length, and the distance that is then left.
};

std::optional<Foothold> foothold_near(const world::TileMap& map, const Journey& journey, Vec2 met) {
    const Vec2 way = journey.to - met;
    const Vec2 corner{met.x / lattice * lattice, met.y / lattice * lattice};
    const world::Axis lead = world::larger_axis(way);
    for (const world::Axis axis : {lead, other(lead)}) {
        const Vec2 inward = on_axis(axis, core::sign(part(way, axis)) * lattice);
        for (const Vec2 offset : {Vec2{}, Vec2{lattice, 0}, Vec2{0, lattice}, Vec2{lattice, lattice}}) {
            const Vec2 at = corner + offset;
            if (!map.fits(at + inward, journey.half_size, journey.barriers) &&
                map.passes(met, at, journey.half_size, journey.barriers)) {
                return Foothold{at, inward};
            }
        }
    }
    return std::nullopt;
}

std::optional<Trace> trace_edge(const world::TileMap& map, Journey journey, Foothold start, Edge edge) {
    const Length clearance = (journey.half_size + lattice - 1) / lattice * lattice;
    const world::Axis deep = world::larger_axis(start.inward);
    const auto fits = [&](Vec2 at) { return map.fits(at, journey.half_size, journey.barriers); };
    Trace trace;
    Vec2& at = journey.from = start.at;
    Vec2 inward = start.inward;
    trace.corners[trace.count++] = at;
    while (trace.count < most_corners) {
        const Vec2 onward = edge.side > 0 ? left_of(inward) : -left_of(inward);
        if (fits(at + inward)) {
            trace.corners[trace.count++] = at;
            at += inward;
            inward = -onward;
        } else if (fits(at + onward)) {
            at += onward;
        } else {
            trace.corners[trace.count++] = at;
            inward = onward;
            continue;
        }
        trace.cost += lattice;
        if (std::abs(part(at - start.at, deep)) > deepest_obstacle + 2 * clearance ||
            std::abs(part(at - start.at, other(deep))) > widest_obstacle + clearance) {
            break;
        }
        if (trace.count < most_corners && is_past(map, journey, edge.met)) {
            trace.corners[trace.count++] = at;
            trace.cost += length(journey.to - at);
            return trace;
        }
    }
    return std::nullopt;
}

} // namespace

bool is_past(const world::TileMap& map, const Journey& journey, Vec2 met) {
    const Length lost = std::max(length(journey.to - journey.from) - length(journey.to - met), 0);
    const Vec2 ahead = clamped(point_of_contact(journey) - journey.from, lost + least_gain);
    return map.passes(journey.from, journey.from + ahead, journey.half_size, journey.barriers);
}

std::optional<WayRound> way_round(const world::TileMap& map, const Journey& journey, Edge edge) {
    const std::optional<Foothold> start = foothold_near(map, journey, edge.met);
    if (!start) {
        return std::nullopt;
    }
    std::optional<Trace> best;
    std::int8_t best_side = 0;
    for (const std::int8_t side : {std::int8_t{1}, std::int8_t{-1}}) {
        const std::optional<Trace> trace =
            side == -edge.side ? std::nullopt : trace_edge(map, journey, *start, {edge.met, side});
        if (trace && (!best || trace->cost < best->cost)) {
            best = trace;
            best_side = side;
        }
    }
    for (std::size_t i = best ? best->count : 0; i-- > 0;) {
        if (map.passes(journey.from, best->corners[i], journey.half_size, journey.barriers)) {
            return WayRound{best->corners[i], best_side};
        }
    }
    return std::nullopt;
}

} // namespace skerry::enemy::motion
