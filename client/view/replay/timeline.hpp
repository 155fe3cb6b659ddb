#pragma once

#include "client/view/draw/pen.hpp"
#include "client/view/replay/deck.hpp"

namespace skerry::view {

/// The bar along the bottom of a replay: where it stands, the marked moments, and its buttons. It is a layout
/// for one size of window, and every point here is in pixels.
class Timeline {
public:
    /// In panel units.
    static constexpr float height = 78;

    Timeline(Point window_pixels, const Deck& deck);

    bool covers(Point pointer) const;
    std::optional<ReplayCommand> button_at(Point pointer) const;
    bool on_track(Point pointer) const;
    /// The time beneath the pointer, or the lead-up to the mark that it is on.
    link::Time time_at(Point pointer) const;
    /// The middle of the track at that time, and the mark's place above it.
    Point place_of(link::Time time) const;
    Point place_of(const capture::Mark& mark) const;

    void draw(Canvas& canvas, Point pointer, const std::string& camera_label) const;

private:
    Point local(Point pointer) const;
    Box track() const;
    float along(link::Time time) const;
    Box box_of(ReplayCommand button) const;
    const capture::Mark* mark_at(Point pointer) const;

    void draw_track(const Pen& pen) const;
    void draw_buttons(const Pen& pen, Point pointer) const;
    void draw_tip(const Pen& pen, Point pointer) const;

    const Deck* deck_;
    float scale_;
    float width_; ///< In panel units.
    Point corner_;
};

/// As 1:05.3, with hours if there are any.
std::string time_text(link::Time time);

} // namespace skerry::view
