#pragma once

#include "client/view/draw/paint.hpp"

#include <span>

namespace skerry::view {

/// Fills triangles in memory, a row at a time, for a machine with no graphics card. SDL's software renderer
/// covers the same pixels, but tests every one in a triangle's bounding box, which is several times slower.
struct Raster {
    std::span<std::uint32_t> pixels; ///< Row by row, each as 0xffRRGGBB.
    int width = 0;
    int height = 0;
    int pitch = 0; ///< The pixels from one row to the next.

    /// Each three corners are a triangle. A corner has its own colour, and is cut down to whole pixels.
    void fill(std::span<const Point> corners, std::span<const Colour> colours) const;
};

} // namespace skerry::view
