#pragma once

#include "client/view/ui/fonts.hpp"
#include "client/view/window.hpp"

#include <deque>

union SDL_Event;

namespace skerry::view {

/// Which of the player's input the panels receive in a frame.
enum class GuiInput : std::uint8_t {
    deferred,   ///< None yet: events are queued, as they must be while a text box is opening.
    pointer,    ///< Clicks and typing.
    navigation, ///< Also keys and the gamepad, to move among the widgets.
};

/// Connects Dear ImGui to the window, working in pixels. It also draws a canvas's text labels.
class Gui {
public:
    explicit Gui(const Window& window);
    ~Gui();
    Gui(const Gui&) = delete;
    Gui& operator=(const Gui&) = delete;

    void handle(const SDL_Event& event);
    /// With `on_pad`, a dialog always shows which widget the gamepad would press.
    void begin_frame(GuiInput gui_input, bool on_pad = false);
    static void end_frame();
    /// Draws the ImGui frame that `end_frame` finished.
    void render();
    /// Draws labels beneath all panels. Call this between `begin_frame` and `end_frame`.
    static void write(std::span<const Label> labels);
    /// Whether the pointer was over a panel in the last frame.
    static bool has_pointer();
    /// Whether a text box has the keyboard.
    static bool wants_text();
    /// Whether a text box or a slider is being worked, so that going back only lets go of it.
    static bool editing();

private:
    static void place_input_method(int x, int y);
    void upload_glyphs();
    void feed_events();

    const Window* window_;
    std::optional<Fonts> fonts_; ///< It is made once there is an ImGui context.
    std::deque<std::shared_ptr<const SDL_Event>> events_;
    std::shared_ptr<SDL_Texture> glyphs_;
    Point pointer_{-1, -1};
    float scale_ = 0;
};

} // namespace skerry::view
