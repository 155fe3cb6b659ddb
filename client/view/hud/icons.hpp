#pragma once

#include "client/view/draw/pen.hpp"

// The HUD's small pictures. Each fits a circle of radius 1 about the pen's origin.

namespace skerry::view::hud {

void draw_sword(const Pen& pen, Colour colour);
void draw_chevrons(const Pen& pen, Colour colour);
/// Each element has a shape of its own, so that techniques can be told apart without colour.
void draw_element(const Pen& pen, world::Element element, Colour colour, Colour background);
void draw_tick(const Pen& pen, Colour colour);
void draw_cross(const Pen& pen, Colour colour);
void draw_lock(const Pen& pen, Colour colour);
void draw_skull(const Pen& pen, Colour colour);
void draw_chest(const Pen& pen);
void draw_house(const Pen& pen, Colour colour);
/// It points along +x.
void draw_arrow(const Pen& pen, Colour colour);
/// Draws a ping's mark, with a ring that spreads beyond the usual circle.
void draw_ping_mark(const Pen& pen, Colour colour, float age);

} // namespace skerry::view::hud
