#pragma once

#include "client/link/view.hpp"
#include "client/view/draw/pen.hpp"

// The inspector shows what the server reports of one enemy. It works nothing out for itself.

namespace skerry::view {

/// The inspected enemy's post, leash, detection range, attack ranges and target. The pen is in u.
void draw_inspected_ranges(const Pen& pen, const link::View& view);
void show_inspector(const link::View& view);

} // namespace skerry::view
