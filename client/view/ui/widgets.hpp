#pragma once

#include "client/view/draw/canvas.hpp"

#include <imgui.h>

#include <string_view>

// Building blocks for panels, on top of Dear ImGui. Include this only from sources, as it includes ImGui.
// Names, chat and anything else from a server must go through `write_text` or `write_wrapped`, so that it is
// never used as a format string or a widget's id.

namespace skerry::view {

/// Converts panel units to pixels.
float panel_units(float units);

struct Placement {
    /// The point that the panel shares with the screen, from (0, 0) at top left to (1, 1) at bottom right.
    Point anchor;
    Point offset; ///< In panel units, as is `width`.
    float width = 0;
};

enum class PanelKind : std::uint8_t {
    dialog, ///< Takes the keyboard and the gamepad.
    tool,   ///< Takes only clicks, so play goes on.
    notice, ///< Takes no input.
};

/// An ImGui window, which holds the widgets made during this object's lifetime and is as tall as they are.
class Panel {
public:
    Panel(const char* id, PanelKind kind, Placement placement);
    ~Panel();
    Panel(const Panel&) = delete;
    Panel& operator=(const Panel&) = delete;
};

/// Returns the text with its first letter in upper case.
std::string capitalised(std::string text);

void write_text(std::string_view text, Colour colour = paint::paper, Font font = Font::body);
void write_wrapped(std::string_view text, Colour colour = paint::paper, Font font = Font::body);
/// Writes a name on the left, and its value `column` panel units from the left.
void write_pair(std::string_view name, std::string_view value, float column = 120);

/// Shows a button that takes one of `parts` equal shares of a row. Returns true if it was pressed.
bool wide_button(const char* label, int parts = 1);
/// Shows a wide button that Enter also presses.
bool default_button(const char* label, int parts = 1);
/// Whether Enter was pressed and is meant for the last widget, as its dialog's default.
bool enter_takes_default();
/// Shows one button of a list. Its text is safe to take from a file or a server.
bool listed_button(std::size_t index, std::string_view text);
/// Shows a text box that gets the keyboard when its panel opens. Returns true when Enter is pressed.
bool ask_for_line(const char* hint, std::string& text, bool takes_keyboard = true);

// These convert our types to Dear ImGui's.

inline ImVec2 im(Point point) {
    return {point.x, point.y};
}
inline ImU32 packed(Colour colour) {
    return ImColor(colour.r, colour.g, colour.b, colour.a);
}
inline ImVec4 im(Colour colour) {
    return ImColor(packed(colour));
}
inline ImFont* font_of(Font font) {
    return ImGui::GetIO().Fonts->Fonts[static_cast<int>(font)];
}

/// Sets the panels' colours, and their spacing at that scale. `smooth` feathers their edges.
void apply_theme(float scale, bool smooth);

} // namespace skerry::view
