#pragma once

#include "server/enemy/ai/mind.hpp"
#include "server/enemy/motion/bodies.hpp"

// The rules for keeping to a route, which route.cpp and the short cut in routine.cpp both follow.

namespace skerry::enemy::ai {

/// Whether the route was in use on the last tick, and so still applies.
inline bool is_current(const Route& route, Ticks now) {
    return route.last_used + one_tick >= now;
}

inline bool follows_an_edge(const Route& route, Ticks now) {
    return route.edge.side != 0 && is_current(route, now) && route.leg.waypoint.has_value();
}

/// One that is up against a long wall looks for a way round only on some ticks.
inline bool looks_for_an_edge(const motion::Outcome& move, ActorId id, Ticks now) {
    constexpr std::uint32_t edge_interval = 6;
    return move.terrain && (now.count + index_of(id)) % edge_interval == 0;
}

inline bool needs_a_plan(const Route& route, Vec2 at, Ticks now) {
    return now >= route.replan_at || (!route.waiting_since && route.leg.waypoint == at);
}

/// Only movement toward the goal counts, because two enemies that jostle in a doorway are moving but jammed.
/// `heading` is the way that it meant to go, with a length of 1 u.
inline void count_headway(Route& route, Vec2 moved, Vec2 heading, Ticks now) {
    constexpr Length headway = 400;
    route.gained += core::divide_rounded(dot(moved, heading), one_u);
    // This is arithmetic because a branch here could not be predicted.
    const int goes_on = static_cast<int>(route.gained < headway) & static_cast<int>(now > route.detour_ends);
    route.gained *= goes_on;
    route.gained_at = now - (now - route.gained_at) * goes_on;
}

/// Whether another enemy has held it up for too long. Of the two, the one with the higher id gives way first.
inline bool is_jammed(const Route& route, const motion::Outcome& move, ActorId id, Ticks now) {
    constexpr Ticks yields_after{12};
    constexpr Ticks insists_for{40};
    const Ticks stalled = now - route.gained_at;
    return stalled >= yields_after && move.first_enemy != ActorId::none &&
           (move.first_enemy < id || stalled >= insists_for);
}

} // namespace skerry::enemy::ai
