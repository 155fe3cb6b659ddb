#include "client/view/draw/geometry.hpp"

#include <numeric>

namespace skerry::view {
namespace {

float twice_area(std::span<const Point> polygon) {
    float sum = 0;
    for (std::size_t i = 0; i < polygon.size(); ++i) {
        sum += cross(polygon[i], polygon[(i + 1) % polygon.size()]);
    }
    return sum;
}

/// Whether the triangle is a convex corner with no other corner of the polygon in it.
bool is_ear(std::span<const Point> polygon, Point a, Point b, Point c) {
    return cross(b - a, c - b) >= 0 && std::ranges::none_of(polygon, [&](Point p) {
               return p != a && p != b && p != c && cross(b - a, p - a) >= 0 && cross(c - b, p - b) >= 0 &&
                      cross(a - c, p - c) >= 0;
           });
}

} // namespace

Polygon clipped(std::span<const Point> polygon, Point direction, float limit) {
    Polygon kept;
    for (std::size_t i = 0; i < polygon.size(); ++i) {
        const Point from = polygon[i];
        const Point to = polygon[(i + 1) % polygon.size()];
        const float from_beyond = dot(from, direction) - limit;
        const float to_beyond = dot(to, direction) - limit;
        if (from_beyond <= 0) {
            kept.push_back(from);
        }
        if ((from_beyond <= 0) != (to_beyond <= 0)) {
            kept.push_back(from + (to - from) * (from_beyond / (from_beyond - to_beyond)));
        }
    }
    return kept;
}

std::vector<Point> triangulate(Polygon polygon) {
    if (twice_area(polygon) < 0) {
        std::ranges::reverse(polygon);
    }
    std::vector<Point> corners;
    for (std::size_t passed_over = 0; polygon.size() >= 3;) {
        // When a whole lap finds no ear the polygon crosses itself, and any corner will do.
        if (passed_over >= polygon.size() || is_ear(polygon, polygon[0], polygon[1], polygon[2])) {
            corners.insert(corners.end(), polygon.begin(), polygon.begin() + 3);
            polygon.erase(polygon.begin() + 1);
            passed_over = passed_over >= polygon.size() ? passed_over : 0;
        } else {
            ++passed_over;
        }
        std::ranges::rotate(polygon, polygon.begin() + 1);
    }
    return corners;
}

Point middle_of(std::span<const Point> polygon) {
    return std::accumulate(polygon.begin(), polygon.end(), Point{}) *
           (1 / std::max(real(polygon.size()), 1.0F));
}

} // namespace skerry::view
