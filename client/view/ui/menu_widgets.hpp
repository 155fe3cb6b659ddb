#pragma once

#include "client/view/ui/widgets.hpp"

// The widgets of the screens round the game. Include this only from sources, as it includes ImGui.

namespace skerry::view {

/// The place of a dialog that stands under the game's title.
constexpr Placement under_title{{0.5F, 0.5F}, {0, 70}, 440};

/// Shows a tall button with a heading and a line of detail, either of which may come from a file or a server.
/// A `leading` one is brighter, and Enter presses it too.
bool card_button(const char* id, std::string_view heading, std::string_view detail, bool leading);
/// Shows one of a row of `parts` buttons, of which one is chosen.
bool option_button(const char* label, bool chosen, int parts);
/// Marks the last button as the chosen one.
void outline_last_button();

struct NameEdit {
    bool typed = false;
    bool suggest = false;
};

/// Shows a box for a name, and a button that asks for a suggestion, which is how a gamepad changes it.
NameEdit ask_for_name(const char* label, std::string& name);

} // namespace skerry::view
