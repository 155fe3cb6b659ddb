#pragma once

#include "client/view/draw/paint.hpp"

#include <memory>

namespace skerry::view {

struct Image {
    int width = 0;
    int height = 0;
    std::vector<Colour> pixels; ///< Row by row.

    Colour at(Point pixel) const {
        return pixels.at(static_cast<int>(pixel.y) * width + static_cast<int>(pixel.x));
    }
};

/// A colour laid over a whole body.
struct Tint {
    Colour colour;
    float strength = 0;
};

/// A rectangle of an image, placed on a canvas. It is mirrored, scaled and turned about its pivot, in that
/// order.
struct Stamp {
    std::shared_ptr<const Image> image;
    Box part;    ///< In the image's pixels.
    Point pivot; ///< In the image's pixels, from the part's top left corner.
    Point at;    ///< Where the pivot goes.
    float scale = 1;
    float angle = 0;
    bool mirrored = false; ///< From left to right.
    Tint tint;
};

} // namespace skerry::view
