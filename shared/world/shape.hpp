#pragma once

#include "shared/core/angle.hpp"
#include "shared/core/fields.hpp"
#include "shared/core/ids.hpp"

#include <cstdint>
#include <vector>

namespace skerry::world {

enum class ShapeKind : std::uint8_t { circle, arc };
constexpr auto names_of(ShapeKind /*tag*/) {
    return core::names("circle", "arc");
}

/// Where an attack hits. Combat tests it and the client draws it, so the two cannot disagree.
struct Shape {
    ShapeKind kind = ShapeKind::circle;
    Vec2 origin;
    Angle facing;
    Length reach = 0;  ///< From the edge of the body.
    Length body = 0;   ///< Half-size of the square at the origin; 0 for a shape that has left its attacker.
    Angle half_angle;  ///< Of an arc.
    Length travel = 0; ///< How far it is swept along the facing: a lunge, a charge, a projectile's line.

    bool operator==(const Shape&) const = default;
};
SKERRY_FIELDS(Shape, kind, origin, facing, reach, body, half_angle, travel)

/// Whether the shape hits a target of that half-size. Walls are the caller's concern.
bool covers(const Shape& shape, Vec2 target, Length target_half_size);

/// The point of the shape's sweep that is nearest to `target`: where sight to it is judged from.
Vec2 nearest_origin(const Shape& shape, Vec2 target);

/// The radius of a circle about the origin that holds the whole shape.
Length bounding_radius(const Shape& shape);

/// The shape's edge, toward greater angles. Every point of it can be seen from the origin, so a fan of
/// triangles from there fills it.
std::vector<Vec2> outline(const Shape& shape);

} // namespace skerry::world
