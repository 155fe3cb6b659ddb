#include "client/view/draw/geometry.hpp"
#include "client/view/scene/draw_context.hpp"

namespace skerry::view {
namespace {

constexpr float stripe_pitch = 0.5F;

/// Returns the shape's outline, relative to its origin.
Polygon edge_of(const world::Shape& shape) {
    Polygon edge;
    for (const Vec2 point : world::outline(shape)) {
        edge.push_back(in_u(point - shape.origin));
    }
    return edge;
}

/// A wide arc is not convex, but what lies on either side of its facing is.
std::array<Polygon, 2> halves_of(const Polygon& edge, Point facing) {
    return {clipped(edge, left_of(facing), 0), clipped(edge, left_of(facing) * -1, 0)};
}

void fill_convex(const Pen& pen, const Polygon& polygon, Colour colour) {
    pen.fan(middle_of(polygon), polygon, colour);
}

Range<float> extent_along(const Polygon& polygon, Point direction) {
    Range<float> extent;
    for (const Point point : polygon) {
        extent = {std::min(extent.min, dot(point, direction)), std::max(extent.max, dot(point, direction))};
    }
    return extent;
}

void draw_stripes(const Pen& pen, const Polygon& half, Colour colour) {
    const Point across = polar(pi / 4);
    const Range<float> extent = extent_along(half, across);
    for (auto stripe = static_cast<int>(extent.min / stripe_pitch) - 1;
         real(stripe) * stripe_pitch < extent.max; ++stripe) {
        const float from = real(stripe) * stripe_pitch;
        fill_convex(pen, clipped(clipped(half, across, from + 0.36F * stripe_pitch), across * -1, -from),
                    colour);
    }
}

Colour warning_colour(const replica::Telegraph& telegraph) {
    if (telegraph.harmless) {
        return paint::sea_glass;
    }
    return telegraph.interruptible ? paint::interruptible : paint::uninterruptible;
}

} // namespace

float telegraph_progress(const replica::Telegraph& telegraph, double tick) {
    return fraction(real(tick - telegraph.starts.count),
                    real(telegraph.hits.count) - real(telegraph.starts.count));
}

void draw_telegraph(const Pen& pen, const replica::Telegraph& telegraph, double tick) {
    const bool hitting = tick >= telegraph.hits.count;
    if (hitting && telegraph.shot) {
        return; // From here on the projectile is its own warning.
    }
    const world::Shape& shape = telegraph.shape;
    const Pen local = pen.moved(in_u(shape.origin));
    const Polygon edge = edge_of(shape);
    const Point facing = polar(radians(shape.facing));
    const Colour colour = hitting ? lighter(warning_colour(telegraph), 0.45F) : warning_colour(telegraph);
    const float spent = telegraph_progress(telegraph, tick);
    const Range<float> lane = extent_along(edge, facing);

    local.fan({}, edge, faded(colour, 0.24F));
    if (shape.travel == 0) {
        local.scaled(spent).fan({}, edge, faded(colour, 0.5F));
    }
    for (const Polygon& half : halves_of(edge, facing)) {
        if (shape.travel > 0) {
            fill_convex(local, clipped(half, facing, std::lerp(lane.min, lane.max, spent)),
                        faded(colour, 0.5F));
        }
        if (!telegraph.interruptible && !telegraph.harmless) {
            draw_stripes(local, half, faded(darker(colour, 0.6F), 0.45F));
        }
    }
    local.loop(edge, 0.06F, lighter(colour, 0.15F));
}

void fill_shape(const Pen& pen, const world::Shape& shape, Colour colour) {
    pen.moved(in_u(shape.origin)).fan({}, edge_of(shape), colour);
}

} // namespace skerry::view
