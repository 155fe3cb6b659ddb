#include "tests/bench/census.hpp"

#include <algorithm>
#include <cmath>

namespace skerry::bench {

double share_overlapping(std::vector<Figure> figures, Outline outline) {
    // Just under the simulation's unit, so that the least overlap that it could make is counted.
    constexpr double tolerance = 0.0009;
    std::ranges::sort(figures, {}, [](const Figure& figure) { return figure.x - figure.radius; });
    std::vector<bool> overlapping(figures.size());
    for (std::size_t i = 0; i < figures.size(); ++i) {
        const Figure& a = figures[i];
        for (std::size_t k = i + 1; k < figures.size() && figures[k].x - figures[k].radius < a.x + a.radius;
             ++k) {
            const Figure& b = figures[k];
            const double apart = outline == Outline::circle
                                     ? std::hypot(a.x - b.x, a.y - b.y)
                                     : std::max(std::abs(a.x - b.x), std::abs(a.y - b.y));
            if (apart < a.radius + b.radius - tolerance) {
                overlapping[i] = true;
                overlapping[k] = true;
            }
        }
    }
    return static_cast<double>(std::ranges::count(overlapping, true)) / static_cast<double>(figures.size());
}

double mean_distance(const std::vector<Figure>& before, const std::vector<Figure>& after) {
    double sum = 0;
    for (std::size_t i = 0; i < before.size(); ++i) {
        sum += std::hypot(after[i].x - before[i].x, after[i].y - before[i].y);
    }
    return sum / static_cast<double>(before.size());
}

} // namespace skerry::bench
