#pragma once

#include "client/view/draw/pen.hpp"
#include "client/view/replay/playback_controls.hpp"

namespace skerry::view {

/// The bar along the bottom of a replay, with its position, marked moments and buttons. An instance is the
/// layout for one window size, and all the points that it takes and returns are in pixels.
class Timeline {
public:
    /// In panel units.
    static constexpr float height = 78;

    Timeline(Point window_pixels, const PlaybackControls& controls);

    bool covers(Point pointer) const;
    std::optional<ReplayCommand> button_at(Point pointer) const;
    bool on_track(Point pointer) const;
    /// Returns the time under the pointer. On a mark, it returns the time just before that mark.
    link::Time time_at(Point pointer) const;
    /// These return where a time lies on the track, and where a mark is drawn above the track.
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

    const PlaybackControls* controls_;
    float scale_;
    float width_; ///< In panel units.
    Point corner_;
};

/// Formats a time as 1:05.3, with hours if there are any.
std::string time_text(link::Time time);

} // namespace skerry::view
