#pragma once

#include "client/view/draw/canvas.hpp"

namespace skerry::view {

/// A range of angles, in radians.
struct Sweep {
    float from = 0;
    float to = full_turn;

    /// Returns the sweep from twelve o'clock through that fraction of a turn.
    static constexpr Sweep clockwise(float part) { return {-pi / 2, -pi / 2 + part * full_turn}; }
};

/// Draws shapes on a canvas through a transform. `moved`, `turned` and `scaled` each return a cheap new pen.
class Pen {
public:
    explicit Pen(Canvas& canvas) : canvas_(&canvas) {}

    Pen moved(Point to) const;
    Pen turned(float angle) const;
    Pen scaled(Point factors) const;
    Pen scaled(float factor) const { return scaled({factor, factor}); }
    Point to_pixels(Point p) const { return origin_ + x_axis_ * p.x + y_axis_ * p.y; }

    void triangle(Point a, Point b, Point c, Colour colour) const;
    /// The colour blends between those of the corners.
    void triangle(const std::array<Point, 3>& corners, const std::array<Colour, 3>& colours) const;
    void quad(Point a, Point b, Point c, Point d, Colour colour) const;
    /// Fills the band from the side `a`-`b`, in one colour, to the side `c`-`d`, in another.
    void blend(Point a, Point b, Colour first, Point c, Point d, Colour second) const;
    /// A soft light, which has that colour in the middle and fades to nothing at the edge.
    void glow(Point centre, Point radii, Colour colour) const;
    /// A twinkle with four points.
    void star(Point centre, float radius, Colour colour) const;
    void mesh(const Mesh& mesh, Tint tint = {}) const;
    /// Fills a polygon whose whole edge can be seen from `centre`.
    void fan(Point centre, std::span<const Point> edge, Colour colour) const;
    /// Boxes need a pen that is neither turned nor mirrored.
    void box(Box area, Colour colour) const;
    void rounded_box(Box area, float radius, Colour colour) const;
    void disc(Point centre, float radius, Colour colour, Sweep sweep = {}) const;
    void ellipse(Point centre, Point radii, Colour colour) const;
    void ring(Point centre, float radius, float width, Colour colour, Sweep sweep = {}) const;
    void line(Point from, Point to, float width, Colour colour) const;
    void loop(std::span<const Point> points, float width, Colour colour) const;
    /// An open line through the points.
    void path(std::initializer_list<Point> points, float width, Colour colour) const;
    void diamond(Point centre, Point radii, Colour colour) const;
    /// Draws a gauge, such as a health bar. `filled` is from 0 to 1.
    void bar(Box area, float filled, Colour colour) const;
    /// The pen must not be mirrored, or scaled more one way than the other.
    void stamp(Stamp stamp) const;
    void text(Point at, std::string text, TextStyle style = {}) const;

private:
    int steps_for(float radius, Sweep sweep) const;

    Canvas* canvas_;
    Point origin_;
    Point x_axis_{1, 0};
    Point y_axis_{0, 1};
};

/// Chooses the part of the world that fills the window, and converts between u and pixels.
class Camera {
public:
    Camera() = default;
    /// At a zoom of 1 every window shows at least 28 u by 17 u, whatever its size.
    Camera(Point centre, Point window_pixels, float zoom)
        : size_(window_pixels),
          // Whole pixels keep every tile the same size, so the ground does not shimmer as it scrolls.
          pixels_per_u_(std::max(std::floor(std::min(size_.x / 28, size_.y / 17) * zoom), 1.0F)),
          origin_{std::round(size_.x / 2 - centre.x * pixels_per_u_),
                  std::round(size_.y / 2 - centre.y * pixels_per_u_)} {}

    Point to_pixels(Point place) const { return origin_ + place * pixels_per_u_; }
    Point to_world(Point pixel) const { return (pixel - origin_) * (1 / pixels_per_u_); }
    float pixels_per_u() const { return pixels_per_u_; }
    Box visible() const { return {to_world({}), to_world(size_)}; }
    bool sees(Point place, float radius) const { return visible().grown(radius).holds(place); }
    Pen pen(Canvas& canvas) const { return Pen(canvas).moved(origin_).scaled(pixels_per_u_); }

private:
    Point size_;
    float pixels_per_u_ = 1;
    Point origin_;
};

} // namespace skerry::view
