#include "client/view/draw/canvas.hpp"

namespace skerry::view {

void Canvas::clear(Point size, Colour background) {
    size_ = size;
    background_ = background;
    corners_.clear();
    colours_.clear();
    runs_.clear();
    stamps_.clear();
    labels_.clear();
}

void Canvas::triangle(Point a, Point b, Point c, Colour colour) {
    const Box bounds{{std::min({a.x, b.x, c.x}), std::min({a.y, b.y, c.y})},
                     {std::max({a.x, b.x, c.x}), std::max({a.y, b.y, c.y})}};
    if (shows(bounds, colour)) {
        add({a, b, c}, colour, false);
    }
}

void Canvas::box(Box area, Colour colour) {
    if (shows(area, colour)) {
        const Point min{std::max(area.min.x, 0.0F), std::max(area.min.y, 0.0F)};
        const Point max{std::min(area.max.x, size_.x), std::min(area.max.y, size_.y)};
        add({min, {max.x, min.y}, {min.x, max.y}, {min.x, max.y}, {max.x, min.y}, max}, colour, true);
    }
}

void Canvas::stamp(Stamp stamp) {
    runs_.push_back({.first = corners_.size(), .stamp = stamps_.size()});
    stamps_.push_back(std::move(stamp));
}

void Canvas::label(Label label) {
    labels_.push_back(std::move(label));
}

void Canvas::drop_labels_below(float y) {
    std::erase_if(labels_, [y](const Label& each) { return each.at.y > y; });
}

bool Canvas::shows(Box area, Colour colour) const {
    return colour.a > 0 && area.min.x < area.max.x && area.min.y < area.max.y && area.max.x > 0 &&
           area.max.y > 0 && area.min.x < size_.x && area.min.y < size_.y;
}

void Canvas::add(std::initializer_list<Point> corners, Colour colour, bool is_box) {
    const bool opaque = colour.a == 255;
    if (runs_.empty() || runs_.back().stamp || runs_.back().opaque != opaque ||
        runs_.back().boxes != is_box) {
        runs_.push_back({.first = corners_.size(), .opaque = opaque, .boxes = is_box});
    }
    runs_.back().count += corners.size();
    for (const Point corner : corners) {
        corners_.push_back(corner);
        colours_.push_back(colour);
    }
}

} // namespace skerry::view
