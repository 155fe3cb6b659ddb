#pragma once

#include "client/view/draw/canvas.hpp"

namespace skerry::view {

/// Clears the canvas, and draws the sea at dusk that stands behind the screens round the game: home with its
/// light on the left, and a land drawing near on the right.
void draw_backdrop(Canvas& canvas, Point size, double seconds, bool with_title);

} // namespace skerry::view
