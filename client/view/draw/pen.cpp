#include "client/view/draw/pen.hpp"

namespace skerry::view {

Pen Pen::moved(Point to) const {
    Pen pen = *this;
    pen.origin_ = to_pixels(to);
    return pen;
}

Pen Pen::turned(float angle) const {
    const Point ahead = polar(angle);
    Pen pen = *this;
    pen.x_axis_ = x_axis_ * ahead.x + y_axis_ * ahead.y;
    pen.y_axis_ = y_axis_ * ahead.x - x_axis_ * ahead.y;
    return pen;
}

Pen Pen::scaled(Point factors) const {
    Pen pen = *this;
    pen.x_axis_ = x_axis_ * factors.x;
    pen.y_axis_ = y_axis_ * factors.y;
    return pen;
}

void Pen::triangle(Point a, Point b, Point c, Colour colour) const {
    canvas_->triangle(to_pixels(a), to_pixels(b), to_pixels(c), colour);
}

void Pen::triangle(const std::array<Point, 3>& corners, const std::array<Colour, 3>& colours) const {
    canvas_->triangle({to_pixels(corners[0]), to_pixels(corners[1]), to_pixels(corners[2])}, colours);
}

void Pen::quad(Point a, Point b, Point c, Point d, Colour colour) const {
    triangle(a, b, c, colour);
    triangle(a, c, d, colour);
}

void Pen::blend(Point a, Point b, Colour first, Point c, Point d, Colour second) const {
    canvas_->triangle({to_pixels(a), to_pixels(b), to_pixels(c)}, {first, first, second});
    canvas_->triangle({to_pixels(a), to_pixels(c), to_pixels(d)}, {first, second, second});
}

void Pen::glow(Point centre, Point radii, Colour colour) const {
    constexpr int steps = 14;
    const Colour clear = faded(colour, 0);
    Point last = to_pixels(centre + Point{radii.x, 0});
    for (int step = 1; step <= steps; ++step) {
        const Point next = to_pixels(centre + polar(full_turn * real(step) / steps) * radii);
        canvas_->triangle({to_pixels(centre), last, next}, {colour, clear, clear});
        last = next;
    }
}

void Pen::star(Point centre, float radius, Colour colour) const {
    diamond(centre, {radius, radius / 4}, colour);
    diamond(centre, {radius / 4, radius}, colour);
}

void Pen::mesh(const Mesh& mesh, Tint tint) const {
    canvas_->mesh(mesh, {origin_, x_axis_, y_axis_}, tint);
}

void Pen::fan(Point centre, std::span<const Point> edge, Colour colour) const {
    for (std::size_t i = 0; i < edge.size(); ++i) {
        triangle(centre, edge[i], edge[(i + 1) % edge.size()], colour);
    }
}

void Pen::box(Box area, Colour colour) const {
    canvas_->box({to_pixels(area.min), to_pixels(area.max)}, colour);
}

void Pen::rounded_box(Box area, float radius, Colour colour) const {
    const Box inner = area.grown(-std::min({radius, area.size().x / 2, area.size().y / 2}));
    const float corner = inner.min.x - area.min.x;
    box({{area.min.x, inner.min.y}, {area.max.x, inner.max.y}}, colour);
    box({{inner.min.x, area.min.y}, {inner.max.x, inner.min.y}}, colour);
    box({{inner.min.x, inner.max.y}, {inner.max.x, area.max.y}}, colour);
    disc(inner.max, corner, colour, {0, pi / 2});
    disc({inner.min.x, inner.max.y}, corner, colour, {pi / 2, pi});
    disc(inner.min, corner, colour, {-pi, -pi / 2});
    disc({inner.max.x, inner.min.y}, corner, colour, {-pi / 2, 0});
}

void Pen::disc(Point centre, float radius, Colour colour, Sweep sweep) const {
    const int steps = steps_for(radius, sweep);
    Point last = centre + polar(sweep.from, radius);
    for (int step = 1; step <= steps; ++step) {
        const Point next = centre + polar(std::lerp(sweep.from, sweep.to, real(step) / real(steps)), radius);
        triangle(centre, last, next, colour);
        last = next;
    }
}

void Pen::ellipse(Point centre, Point radii, Colour colour) const {
    moved(centre).scaled(radii).disc({}, 1, colour);
}

void Pen::ring(Point centre, float radius, float width, Colour colour, Sweep sweep) const {
    const int steps = steps_for(radius, sweep);
    const float inner = std::max(radius - width / 2, 0.0F);
    const float outer = radius + width / 2;
    Point last = polar(sweep.from);
    for (int step = 1; step <= steps; ++step) {
        const Point next = polar(std::lerp(sweep.from, sweep.to, real(step) / real(steps)));
        quad(centre + last * inner, centre + last * outer, centre + next * outer, centre + next * inner,
             colour);
        last = next;
    }
}

void Pen::line(Point from, Point to, float width, Colour colour) const {
    if (const float span = length(to - from); span > 0) {
        const Point side = left_of(to - from) * (width / 2 / span);
        quad(from + side, to + side, to - side, from - side, colour);
    }
}

void Pen::loop(std::span<const Point> points, float width, Colour colour) const {
    for (std::size_t i = 0; i < points.size(); ++i) {
        line(points[i], points[(i + 1) % points.size()], width, colour);
    }
}

void Pen::path(std::initializer_list<Point> points, float width, Colour colour) const {
    const std::span along(points);
    for (std::size_t i = 1; i < along.size(); ++i) {
        line(along[i - 1], along[i], width, colour);
    }
}

void Pen::diamond(Point centre, Point radii, Colour colour) const {
    const Point across{radii.x, 0};
    const Point down{0, radii.y};
    quad(centre - down, centre + across, centre + down, centre - across, colour);
}

void Pen::bar(Box area, float filled, Colour colour) const {
    const Point size = area.size();
    box(area.grown(std::min(size.y / 3, size.x / 40 + size.y / 12)), paint::ink);
    box(area, darker(colour, 0.78F));
    box(Box::sized(area.min, {size.x * filled, size.y}), colour);
    box(Box::sized(area.min, {size.x * filled, size.y / 3}), lighter(colour, 0.3F));
}

void Pen::stamp(Stamp stamp) const {
    stamp.at = to_pixels(stamp.at);
    stamp.scale *= length(x_axis_);
    stamp.angle += bearing(x_axis_);
    canvas_->stamp(std::move(stamp));
}

void Pen::text(Point at, std::string text, TextStyle style) const {
    style.max_width *= length(x_axis_);
    canvas_->label({to_pixels(at), std::move(text), style});
}

int Pen::steps_for(float radius, Sweep sweep) const {
    // A chord across an angle a strays r * a^2 / 8 from its circle; this keeps that to a third of a pixel.
    const float pixels = radius * std::max(length(x_axis_), length(y_axis_));
    const float per_radian = std::clamp(std::sqrt(std::max(pixels, 0.0F) * 3 / 8), 1.2F, 32.0F);
    return static_cast<int>(std::ceil(std::abs(sweep.to - sweep.from) * per_radian));
}

} // namespace skerry::view
