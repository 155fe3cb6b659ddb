#pragma once

#include "client/view/draw/pen.hpp"
#include "shared/replica/state.hpp"

namespace skerry::view {

/// How much of a telegraph's warning has run out at that tick, from 0 to 1.
float time_spent(const replica::Telegraph& telegraph, double tick);

/// Its true hit shape, which fills as its time runs out. One that a hit cannot stop is striped as well as
/// red.
void draw_telegraph(const Pen& pen, const replica::Telegraph& telegraph, double tick);

/// Fills a hit shape in one colour.
void fill_shape(const Pen& pen, const world::Shape& shape, Colour colour);

} // namespace skerry::view
