#pragma once

#include "client/view/draw/canvas.hpp"

namespace skerry::view {

/// Part of a turn, in radians.
struct Sweep {
    float from = 0;
    float to = full_turn;

    /// That share of a clock's face.
    static constexpr Sweep clockwise(float part) { return {-pi / 2, -pi / 2 + part * full_turn}; }
};

/// Draws on a canvas in coordinates of its own. It is cheap to copy, and each way of moving it gives a new
/// one.
class Pen {
public:
    explicit Pen(Canvas& canvas) : canvas_(&canvas) {}

    Pen moved(Point to) const;
    Pen turned(float angle) const;
    Pen scaled(Point factors) const;
    Pen scaled(float factor) const { return scaled({factor, factor}); }
    Point to_pixels(Point p) const { return origin_ + x_axis_ * p.x + y_axis_ * p.y; }

    void triangle(Point a, Point b, Point c, Colour colour) const;
    void quad(Point a, Point b, Point c, Point d, Colour colour) const;
    /// A polygon all of whose edge can be seen from `centre`.
    void fan(Point centre, std::span<const Point> edge, Colour colour) const;
    /// Boxes need a pen that is neither turned nor mirrored.
    void box(Box area, Colour colour) const;
    void rounded_box(Box area, float radius, Colour colour) const;
    void disc(Point centre, float radius, Colour colour, Sweep sweep = {}) const;
    void ellipse(Point centre, Point radii, Colour colour) const;
    void ring(Point centre, float radius, float width, Colour colour, Sweep sweep = {}) const;
    void line(Point from, Point to, float width, Colour colour) const;
    void loop(std::span<const Point> points, float width, Colour colour) const;
    void diamond(Point centre, Point radii, Colour colour) const;
    /// A gauge that is `filled` from 0 to 1.
    void bar(Box area, float filled, Colour colour) const;
    void text(Point at, std::string text, TextStyle style = {}) const;

private:
    int steps_for(float radius, Sweep sweep) const;

    Canvas* canvas_;
    Point origin_;
    Point x_axis_{1, 0};
    Point y_axis_{0, 1};
};

} // namespace skerry::view
