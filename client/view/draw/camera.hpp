#pragma once

#include "client/view/draw/pen.hpp"

namespace skerry::view {

/// Which part of the world fills the window.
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
    Box visible() const { return {to_world({}), to_world(size_)}; }
    bool sees(Point place, float radius) const { return visible().grown(radius).holds(place); }
    Pen pen(Canvas& canvas) const { return Pen(canvas).moved(origin_).scaled(pixels_per_u_); }

private:
    Point size_;
    float pixels_per_u_ = 1;
    Point origin_;
};

} // namespace skerry::view
