#include "client/view/draw/canvas.hpp"

namespace skerry::view {
namespace {

/// Points are taken in pairs, which fill a vector register, since -O2 does not vectorise a plain loop.
template <typename Map>
void map_points(std::span<const Point> from, std::span<Point> to, Map map) {
    for (std::size_t i = 0; i + 1 < from.size(); i += 2) {
        const Point first = map(from[i]);
        const Point second = map(from[i + 1]);
        to[i] = first;
        to[i + 1] = second;
    }
    if (from.size() % 2 == 1) {
        to.back() = map(from.back());
    }
}

} // namespace

const std::vector<Colour>& Mesh::tinted(Tint tint) const {
    if (tint.strength <= 0) {
        return colours;
    }
    if (tint.strength != last_tint.strength || tint.colour != last_tint.colour) {
        last_tint = tint;
        last_tinted = colours;
        // Long stretches of corners share a colour, so each is mixed once.
        Colour plain{.a = 0};
        Colour mixed = plain;
        for (Colour& colour : last_tinted) {
            if (colour != plain) {
                plain = colour;
                mixed = mix(colour, tint.colour, tint.strength);
            }
            colour = mixed;
        }
    }
    return last_tinted;
}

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

void Canvas::triangle(const std::array<Point, 3>& corners, const std::array<Colour, 3>& colours) {
    const auto [a, b, c] = corners;
    const Box bounds{{std::min({a.x, b.x, c.x}), std::min({a.y, b.y, c.y})},
                     {std::max({a.x, b.x, c.x}), std::max({a.y, b.y, c.y})}};
    if (shows(bounds, std::ranges::max(colours, {}, &Colour::a))) {
        extend_run(3, std::ranges::min(colours, {}, &Colour::a).a == 255, false);
        corners_.insert(corners_.end(), corners.begin(), corners.end());
        colours_.insert(colours_.end(), colours.begin(), colours.end());
    }
}

void Canvas::mesh(const Mesh& mesh, const Transform& transform, Tint tint) {
    const std::size_t first = corners_.size();
    const std::vector<Colour>& colours = mesh.tinted(tint);
    extend_run(mesh.corners.size(), mesh.opaque, false);
    corners_.insert(corners_.end(), mesh.corners.begin(), mesh.corners.end());
    colours_.insert(colours_.end(), colours.begin(), colours.end());
    const std::span added = std::span(corners_).subspan(first);
    map_points(added, added,
               [to = transform](Point at) { return to.origin + to.x_axis * at.x + to.y_axis * at.y; });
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

void Canvas::copy_corners(float scale, Point offset, std::vector<Point>& out) const {
    out.resize(corners_.size());
    map_points(corners_, out, [scale, offset](Point corner) { return corner * scale + offset; });
}

bool Canvas::shows(Box area, Colour colour) const {
    return colour.a > 0 && area.min.x < area.max.x && area.min.y < area.max.y && area.max.x > 0 &&
           area.max.y > 0 && area.min.x < size_.x && area.min.y < size_.y;
}

void Canvas::add(std::initializer_list<Point> corners, Colour colour, bool is_box) {
    extend_run(corners.size(), colour.a == 255, is_box);
    for (const Point corner : corners) {
        corners_.push_back(corner);
        colours_.push_back(colour);
    }
}

void Canvas::extend_run(std::size_t corners, bool opaque, bool is_box) {
    if (runs_.empty() || runs_.back().stamp || runs_.back().opaque != opaque ||
        runs_.back().boxes != is_box) {
        runs_.push_back({.first = corners_.size(), .opaque = opaque, .boxes = is_box});
    }
    runs_.back().count += corners;
}

} // namespace skerry::view
