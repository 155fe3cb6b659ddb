#include "shared/world/shape.hpp"

#include <algorithm>
#include <utility>

namespace skerry::world {
namespace {

bool covers_from(const Shape& shape, Vec2 origin, Vec2 target, Length target_half_size) {
    const Length distance = edge_distance(origin, shape.body, target);
    if (distance > shape.reach + target_half_size) {
        return false;
    }
    // A target inside the attacker has no meaningful bearing, and must not be safe there.
    return shape.kind == ShapeKind::circle || distance == 0 ||
           within(shape.facing, angle_of(target - origin), shape.half_angle);
}

/// How far the shape extends from its origin in one direction.
Length extent(const Shape& shape, Angle direction) {
    Length inside = 0;
    for (Length outside = bounding_radius(shape) + 2; outside - inside > 4;) {
        const Length middle = (inside + outside) / 2;
        (covers(shape, shape.origin + along(direction, middle), 0) ? inside : outside) = middle;
    }
    return inside;
}

/// The points of an unswept arc's or circle's edge from one turn off its facing to another.
void trace_edge(const Shape& shape, Vec2 origin, std::int32_t from, std::int32_t to,
                std::vector<Vec2>& points) {
    const Shape all_round{.origin = origin, .reach = shape.reach, .body = shape.body};
    const std::int32_t steps = (to - from) / 1400 + 1;
    for (std::int32_t step = 0; step <= steps; ++step) {
        const Angle direction =
            shape.facing + Angle{static_cast<std::uint16_t>(from + (to - from) * step / steps)};
        points.push_back(origin + along(direction, extent(all_round, direction)));
    }
}

} // namespace

Vec2 nearest_origin(const Shape& shape, Vec2 target) {
    if (shape.travel == 0) {
        return shape.origin;
    }
    const Length ahead = core::divide_rounded(dot(target - shape.origin, along(shape.facing, one_u)), one_u);
    return shape.origin + along(shape.facing, std::clamp(ahead, 0, shape.travel));
}

bool covers(const Shape& shape, Vec2 target, Length target_half_size) {
    if (!within(shape.origin, target, bounding_radius(shape) + target_half_size)) {
        return false;
    }
    if (shape.kind == ShapeKind::circle) {
        return covers_from(shape, nearest_origin(shape, target), target, target_half_size);
    }
    constexpr Length stride = 50;
    for (Length gone = 0; gone < shape.travel + stride; gone += stride) {
        const Vec2 origin = shape.origin + along(shape.facing, std::min(gone, shape.travel));
        if (covers_from(shape, origin, target, target_half_size)) {
            return true;
        }
    }
    return false;
}

Length bounding_radius(const Shape& shape) {
    return shape.travel + shape.reach + shape.body * 1415 / 1000 + 1;
}

std::vector<Vec2> outline(const Shape& shape) {
    const std::int32_t half =
        shape.kind == ShapeKind::circle ? core::half_turn.turns : shape.half_angle.turns;
    // The part that faces forward is carried to the end of the sweep; the rest stays at its start.
    const std::int32_t front = std::min<std::int32_t>(half, core::quarter_turn.turns);
    std::vector<Vec2> points;
    if (std::cmp_less(half, core::half_turn.turns)) {
        points.push_back(shape.origin);
    }
    trace_edge(shape, shape.origin, -half, -front, points);
    trace_edge(shape, shape.origin + along(shape.facing, shape.travel), -front, front, points);
    trace_edge(shape, shape.origin, front, half, points);
    points.erase(std::ranges::unique(points).begin(), points.end());
    return points;
}

} // namespace skerry::world
