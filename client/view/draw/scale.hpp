#pragma once

#include "client/view/draw/canvas.hpp"

#include <array>

// How large panels and text are. Whatever makes a font, or leaves room for text, goes by these.

namespace skerry::view {

/// Returns the pixels in one "panel unit". Panels are laid out for 1280 by 720, and scale with the window. A
/// small window has fewer units, down to 960 by 640, so that its text stays legible.
inline float panel_scale(Point window_pixels) {
    const auto fitting = [&](Point units) {
        return std::min(window_pixels.x / units.x, window_pixels.y / units.y);
    };
    // The scale changes in steps, so that resizing the window does not rebuild the fonts on every frame.
    return std::floor(std::max({fitting({1200, 720}), std::min(fitting({960, 640}), 1.0F), 0.5F}) * 8) / 8;
}

/// In panel units, and in the order of the Font enum.
inline constexpr std::array<float, 5> font_heights{17, 14, 17, 25, 84};

constexpr float height_of(Font font) {
    return font_heights[index_of(font)];
}

} // namespace skerry::view
