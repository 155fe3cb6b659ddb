#pragma once

#include "client/view/draw/canvas.hpp"

#include <string_view>

// Names, chat and whatever else comes from a server go only through `write_text` and `write_wrapped`, so
// they are never a format string or a widget's id.

namespace skerry::view {

/// In pixels.
float panel_units(float units);

struct Placing {
    Point
        anchor; ///< On the screen and on the panel alike: (0, 0) is the top left and (1, 1) the bottom right.
    Point offset; ///< In panel units, as is `width`.
    float width = 0;
};

enum class PanelKind : std::uint8_t {
    dialog, ///< Takes the keyboard and the gamepad.
    tool,   ///< Takes only clicks, so play goes on.
    notice, ///< Takes nothing.
};

/// A panel as tall as what is put in it during its scope.
class Panel {
public:
    Panel(const char* id, PanelKind kind, Placing placing);
    ~Panel();
    Panel(const Panel&) = delete;
    Panel& operator=(const Panel&) = delete;
};

/// With its first letter in capitals.
std::string capitalised(std::string text);

void write_text(std::string_view text, Colour colour = paint::paper, Font font = Font::body);
void write_wrapped(std::string_view text, Colour colour = paint::paper, Font font = Font::body);
/// A name on the left, and its value from `column` panel units in.
void write_pair(std::string_view name, std::string_view value, float column = 120);

/// `parts` of these side by side fill a row.
bool wide_button(const char* label, int parts = 1);
/// Also pressed by Enter.
bool default_button(const char* label, int parts = 1);
/// One of a list, whose text may be anything.
bool listed_button(std::size_t index, std::string_view text);
/// A box to type in, which has the keyboard when its panel opens. Gives true when Enter is pressed in it.
bool ask_for_line(const char* hint, std::string& text);

} // namespace skerry::view
