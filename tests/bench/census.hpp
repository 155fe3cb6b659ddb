#pragma once

#include <cstddef>
#include <vector>

namespace skerry::bench {

/// A body in either engine, in u.
struct Figure {
    double x = 0;
    double y = 0;
    double radius = 0; ///< Or half-size.
};

/// Each engine is judged by the shape that it keeps apart.
enum class Outline : bool { square, circle };

/// The share of the figures that overlap another by more than a thousandth of a u.
double share_overlapping(std::vector<Figure> figures, Outline outline);

/// The mean distance that they went. Both lists are in one order.
double mean_distance(const std::vector<Figure>& before, const std::vector<Figure>& after);

} // namespace skerry::bench
