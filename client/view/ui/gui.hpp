#pragma once

#include "client/view/window.hpp"

#include <deque>

union SDL_Event;

namespace skerry::view {

/// What the panels take from the player.
enum class Heed : std::uint8_t {
    later,      ///< Nothing yet: events wait, as they must while a text box is opening.
    pointer,    ///< Clicks and typing.
    navigation, ///< Also keys and the gamepad, to move among the widgets.
};

/// Dear ImGui on a window, working in pixels. It also writes a canvas's labels.
class Gui {
public:
    explicit Gui(const Window& window);
    ~Gui();
    Gui(const Gui&) = delete;
    Gui& operator=(const Gui&) = delete;

    void handle(const SDL_Event& event);
    void begin_frame(Heed heed);
    static void end_frame();
    /// Draws the frame that has ended.
    void render();
    /// Beneath every panel. Call within a frame.
    static void write(std::span<const Label> labels);
    /// Whether the pointer was over a panel in the last frame.
    static bool has_pointer();
    /// Whether a text box has the keyboard.
    static bool wants_text();

private:
    static void place_input_method(int x, int y);
    void restyle(float scale);
    void feed_events();

    const Window* window_;
    std::deque<std::shared_ptr<const SDL_Event>> events_;
    std::shared_ptr<SDL_Texture> glyphs_;
    Point pointer_{-1, -1};
    float scale_ = 0;
};

} // namespace skerry::view
