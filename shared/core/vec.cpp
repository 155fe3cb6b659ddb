#include "shared/core/vec.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>

namespace skerry::core {

Length length(Vec2 v) {
    // IEEE 754 fixes a square root's every bit, unlike a sine's, and below 2^52 its whole part is exact.
    return static_cast<Length>(std::sqrt(static_cast<double>(dot(v, v))));
}

Vec2 with_length(Vec2 v, Length wanted) {
    // A short vector's length is too coarse to divide by: (1, 1) would pass for a unit vector.
    if (std::abs(v.x) + std::abs(v.y) < one_u) {
        v = {v.x * one_u, v.y * one_u};
    }
    const Length now = length(v);
    return now == 0 ? Vec2{} : scaled(v, wanted, now);
}

Vec2 clamped(Vec2 v, Length limit) {
    return dot(v, v) <= squared(limit) ? v : with_length(v, limit);
}

Length edge_distance(Vec2 centre, Length half_size, Vec2 point) {
    return length({std::max(0, std::abs(point.x - centre.x) - half_size),
                   std::max(0, std::abs(point.y - centre.y) - half_size)});
}

} // namespace skerry::core
