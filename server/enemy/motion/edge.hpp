#pragma once

#include "server/enemy/motion/journey.hpp"
#include "shared/core/fields.hpp"

#include <cstdint>
#include <optional>

// How a body that steers straight gets round a small obstacle. It is a "bug" algorithm: the body keeps one
// side to the obstacle until it can head for its goal again, and be nearer than where it was stopped.

namespace skerry::enemy::motion {

/// The edge that a body is following.
struct Edge {
    Vec2 met;             ///< Where the body ran into the obstacle.
    std::int8_t side = 0; ///< 1 if it turned left there, -1 if right, and 0 if it has not chosen.
};
SKERRY_FIELDS(Edge, met, side)

struct WayRound {
    Vec2 waypoint; ///< The furthest corner of the way that the body can walk straight to.
    std::int8_t side = 0;
};

/// Whether the body has left behind whatever it ran into at `met`.
bool is_past(const world::TileMap& map, const Journey& journey, Vec2 met);

/// The way along the edge, on the shorter side if none is chosen. Absent if the obstacle is too large.
std::optional<WayRound> way_round(const world::TileMap& map, const Journey& journey, Edge edge);

} // namespace skerry::enemy::motion
