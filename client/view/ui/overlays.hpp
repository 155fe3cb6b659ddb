#pragma once

#include "client/link/view.hpp"
#include "client/view/draw/pen.hpp"
#include "client/view/input/controls.hpp"

#include <deque>

// The small panels that are shown over the game while play goes on. Each is called once a frame.

namespace skerry::view {

void show_network(const link::View& view);
void show_reconnecting(const link::View& view);
/// Shows why `--record` has stopped.
void show_recording_stopped(const std::string& warning);

/// Draws the inspected enemy's post, leash, detection range, attack ranges and target, with a pen in u. The
/// inspector shows only what the server reports, and works nothing out for itself.
void draw_inspected_ranges(const Pen& pen, const link::View& view);
void show_inspector(const link::View& view);

/// Shows recent chat lines for a while, and the box in which the player types one.
class ChatBox {
public:
    void open() { opening_ = typing_ = true; }
    bool typing() const { return typing_; }
    bool opening() const { return opening_; }
    /// Returns a line when the player sends one. `raised` lifts the lines by that many panel units.
    std::optional<std::string> draw(const link::View& view, float seconds, float raised = 0);

private:
    void draw_lines(const link::View& view, float raised) const;
    std::optional<std::string> draw_entry();

    std::deque<float> ages_; ///< The age in seconds of each recent line, newest first.
    std::uint64_t count_ = 0;
    std::string draft_;
    bool typing_ = false;
    bool opening_ = false;
};

} // namespace skerry::view
