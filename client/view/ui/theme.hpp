#pragma once

namespace skerry::view {

/// The height of body text at a scale of 1.
constexpr float body_text_height = 17;

/// Loads the fonts at that scale and sets the panels' colours and spacing. `smooth` feathers their edges.
void apply_theme(float scale, bool smooth);

} // namespace skerry::view
