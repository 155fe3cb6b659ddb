#pragma once

#include "client/view/draw/point.hpp"

#include <span>
#include <vector>

namespace skerry::view {

using Polygon = std::vector<Point>;

/// The part whose points have `dot(point, direction) <= limit`.
Polygon clipped(std::span<const Point> polygon, Point direction, float limit);

/// Three corners for each triangle of a polygon of either winding. One that crosses itself is filled roughly.
std::vector<Point> triangulate(Polygon polygon);

/// The mean of the corners, which lies inside a convex polygon.
Point middle_of(std::span<const Point> polygon);

} // namespace skerry::view
