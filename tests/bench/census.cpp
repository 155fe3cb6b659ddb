#include "tests/bench/census.hpp"

#include <algorithm>
#include <cmath>

namespace skerry::bench {

double share_overlapping(std::vector<Figure> figures, Outline outline) {
    // Just under the simulation's unit, so that the least overlap that it could make is counted.
    constexpr double tolerance = 0.0009;
    std::ranges::sort(figures, {}, &Figure::x);
    const double largest = std::ranges::max(figures, {}, &Figure::radius).radius;
    // The search stops at a figure's first overlap, or a heap would take the square of its size.
    const auto overlaps_toward = [&](std::ptrdiff_t i, std::ptrdiff_t step) {
        const Figure& a = figures[i];
        for (std::ptrdiff_t k = i + step;
             k >= 0 && k < std::ssize(figures) && std::abs(figures[k].x - a.x) < a.radius + largest;
             k += step) {
            const Figure& b = figures[k];
            const double touching = a.radius + b.radius - tolerance;
            if (std::max(std::abs(a.x - b.x), std::abs(a.y - b.y)) < touching &&
                (outline == Outline::square || std::hypot(a.x - b.x, a.y - b.y) < touching)) {
                return true;
            }
        }
        return false;
    };
    double overlapping = 0;
    for (std::ptrdiff_t i = 0; i < std::ssize(figures); ++i) {
        overlapping += overlaps_toward(i, 1) || overlaps_toward(i, -1) ? 1 : 0;
    }
    return overlapping / static_cast<double>(figures.size());
}

double mean_distance(const std::vector<Figure>& before, const std::vector<Figure>& after) {
    double sum = 0;
    for (std::size_t i = 0; i < before.size(); ++i) {
        sum += std::hypot(after[i].x - before[i].x, after[i].y - before[i].y);
    }
    return sum / static_cast<double>(before.size());
}

} // namespace skerry::bench
