#pragma once

#include "client/view/guide/panels.hpp"
#include "client/view/input/controls.hpp"

namespace skerry::view::hud {

using guide::Hotspot;
using guide::Phrase;

constexpr float margin = 12;
constexpr float line_height = 19;
constexpr float small_line_height = 16;
/// The width of the column at the right, which the minimap heads.
constexpr float column_width = 230;

constexpr Colour slate = mix(paint::ink, paint::dim, 0.11F);
constexpr Colour highlight = darker(paint::sea_glass, 0.68F);
constexpr Colour faint = darker(paint::dim, 0.35F);

/// The player at the controls. A replay has none, which leaves out keys, prompts and pages.
struct Pilot {
    const Controls* controls = nullptr;
    const guide::Panels* panels = nullptr;
};

/// One frame of the HUD: what its parts draw from, and the pieces that they are all made of. The pen and
/// every length are in panel units.
struct Frame {
    Canvas* canvas = nullptr;
    Pen pen;
    float scale = 1; ///< The pixels in a panel unit.
    Point size;
    const link::View* view = nullptr;
    const Camera* camera = nullptr;
    Pilot pilot;
    double clock = 0;  ///< In seconds, for things that pulse.
    float opacity = 1; ///< Of the small panels, which thin out in a fight.
    bool fighting = false;
    std::vector<Box> covered;
    std::vector<Hotspot> hotspots;

    const world::Catalogue& catalogue() const { return *view->catalogue; }
    bool piloted() const { return pilot.panels != nullptr; }
    guide::Keys keys() const { return pilot.panels->keys(); }
    /// Returns the key that closes the shop. While a friend waits for an answer, B would object instead.
    guide::Word back_key() const;
    /// Converts a place in the world to one on the screen.
    Point on_screen(Point place) const { return camera->to_pixels(place) * (1 / scale); }
    bool pointed_at(Box area) const;
    /// Returns a value that swings between 0 and 1.
    float pulse(double per_second) const { return 0.5F + 0.5F * wave(clock * per_second); }

    /// Removes the text that has been written in that area, and keeps arrows out of it.
    void cover(Box area);
    /// Draws the background of a small panel.
    void panel(Box area, Colour colour = paint::panel);
    /// Dims the world, draws the background of a page with its title and a way out, and returns its area.
    Box page(Point page_size, const std::string& title, const guide::Word& closing_key);
    void hotspot(Box area, Hotspot::Kind kind, std::size_t index = 0);
    void button(Box area, const Phrase& label, Hotspot::Kind kind, std::size_t index = 0,
                Colour colour = highlight);

    float width(std::string_view text, Font font) const;
    float width(const Phrase& words, Font font) const;
    /// Breaks text into at most `most` lines that fit.
    std::vector<std::string> wrap(std::string_view text, Font font, float room, std::size_t most = 8) const;
    /// Writes lines downward from `top`, and returns the y below them.
    float lines(Point top, std::span<const std::string> text, TextStyle style) const;
    /// Wraps text to the style's `max_width`, and writes it as `lines` does.
    float paragraph(Point top, std::string_view text, TextStyle style, std::size_t most = 8) const;
    /// Writes words, with each button's name on a key cap.
    void phrase(Point at, const Phrase& words, TextStyle style) const;
};

constexpr Colour tone_colour(guide::Tone tone) {
    switch (tone) {
    case guide::Tone::good: return paint::sea_glass;
    case guide::Tone::lesson: return paint::gold;
    case guide::Tone::urgent: return paint::harm;
    default: return paint::dim;
    }
}

/// Returns the first of the `shown` items of a list that scrolls a page at a time to keep `chosen` in sight.
constexpr std::size_t first_shown(std::size_t chosen, std::size_t shown) {
    return chosen / shown * shown;
}

} // namespace skerry::view::hud
