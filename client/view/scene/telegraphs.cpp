#include "client/view/draw/geometry.hpp"
#include "client/view/scene/draw_context.hpp"
#include "shared/core/random.hpp"

namespace skerry::view {
namespace {

constexpr float stripe_pitch = 0.5F;
constexpr Length shadow_precision = 120;
constexpr std::int32_t most_steps_a_side = 12;
/// A telegraph that hits for at least this long is drawn as a lasting area.
constexpr Ticks shortest_lasting = Ticks::from_seconds(0.4);

/// Returns the shape's outline, relative to its origin.
Polygon edge_of(const world::Shape& shape) {
    Polygon edge;
    for (const Vec2 point : world::outline(shape)) {
        edge.push_back(in_u(point - shape.origin));
    }
    return edge;
}

/// Whether a wall may hide a part of the shape from its origin. The server has already cut a swept one short.
bool near_walls(const world::Shape& shape, const world::TileMap& map) {
    return shape.travel == 0 && !map.fits(shape.origin, bounding_radius(shape), world::blocks_sight);
}

/// Returns the outline of the part of the shape that is in sight of its origin, which is all that it can hit.
Polygon edge_in_sight(const world::Shape& shape, const world::TileMap& map) {
    const std::vector<Vec2> whole = world::outline(shape);
    Polygon edge;
    for (std::size_t i = 0; i < whole.size(); ++i) {
        const Vec2 side = whole[(i + 1) % whole.size()] - whole[i];
        const std::int32_t steps = std::min(length(side) / shadow_precision + 1, most_steps_a_side);
        for (std::int32_t step = 0; step < steps; ++step) {
            const Vec2 point = whole[i] + scaled(side, step, steps);
            edge.push_back(in_u(map.furthest(shape.origin, point, 0, world::blocks_sight) - shape.origin));
        }
    }
    return edge;
}

/// A wide arc is not convex, but what lies on either side of its facing is.
std::vector<Polygon> halves_of(const Polygon& edge, Point facing) {
    return {clipped(edge, left_of(facing), 0), clipped(edge, left_of(facing) * -1, 0)};
}

/// An outline that walls have cut is convex only slice by slice.
std::vector<Polygon> slices_of(const Polygon& edge) {
    std::vector<Polygon> slices;
    slices.reserve(edge.size());
    for (std::size_t i = 0; i < edge.size(); ++i) {
        slices.push_back({{}, edge[i], edge[(i + 1) % edge.size()]});
    }
    return slices;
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

/// A dash hits for long too, but only at the near end of its lane, where the attacker's body is.
bool is_lasting(const replica::Telegraph& telegraph) {
    const bool dash = telegraph.shape.travel > 0 && telegraph.shape.body > 0;
    return !dash && telegraph.ends - telegraph.hits >= shortest_lasting;
}

/// Sparks that rise and fade at places of their own, so that a live area never looks like a still warning.
void draw_sparks(const Pen& pen, const replica::Telegraph& area, const Polygon& edge, double seconds,
                 Colour colour) {
    const int count = std::clamp(static_cast<int>(7 * in_u(area.shape.reach)), 6, 40);
    for (int i = 0; i < count; ++i) {
        const double age = seconds * 1.6 + 0.618 * i;
        Random random{
            core::mix(core::mix(area.id, static_cast<std::uint64_t>(i)), static_cast<std::uint64_t>(age))};
        const Point toward = edge[static_cast<std::size_t>(random.below(std::ssize(edge)))];
        const float spent = real(age - std::floor(age));
        const Point at =
            toward * (0.9F * std::sqrt(real(random.below(1000)) / 1000)) - Point{0, 0.25F * spent};
        const float size = 0.22F * std::sin(pi * spent);
        pen.diamond(at, {0.6F * size, size}, lighter(colour, 0.75F));
    }
}

/// A warning is see-through and has the colours of warnings. What hits now is solid, in its element's colour.
void draw_live_area(const Pen& pen, const replica::Telegraph& area, const Polygon& edge, double tick) {
    const double seconds = tick / core::ticks_per_second;
    const Colour colour = area.harmless ? paint::sea_glass : colour_of(area.element, paint::harm);
    const float throb = 0.5F + 0.5F * wave(3 * seconds);
    pen.fan({}, edge, faded(colour, area.harmless ? 0.3F : 0.7F + 0.12F * throb));
    if (const world::Shape& shape = area.shape; shape.travel > 0) {
        pen.line({}, polar(radians(shape.facing), in_u(shape.travel)),
                 in_u(shape.reach) * (0.7F + 0.4F * throb), faded(paint::paper, area.harmless ? 0.4F : 1.0F));
    } else {
        draw_sparks(pen, area, edge, seconds, colour);
    }
    pen.loop(edge, 0.1F, area.harmless ? colour : darker(paint::uninterruptible, 0.25F));
}

} // namespace

float telegraph_progress(const replica::Telegraph& telegraph, double tick) {
    return fraction(real(tick - telegraph.starts.count),
                    real(telegraph.hits.count) - real(telegraph.starts.count));
}

void draw_telegraph(const Pen& pen, const replica::Telegraph& telegraph, double tick,
                    const world::TileMap& map) {
    const bool hitting = tick >= telegraph.hits.count;
    if (hitting && telegraph.shot) {
        return; // From here on the projectile is its own warning.
    }
    const world::Shape& shape = telegraph.shape;
    const Pen local = pen.moved(in_u(shape.origin));
    const bool cut = near_walls(shape, map);
    const Polygon edge = cut ? edge_in_sight(shape, map) : edge_of(shape);
    if (hitting && is_lasting(telegraph)) {
        draw_live_area(local, telegraph, edge, tick);
        return;
    }
    const Point facing = polar(radians(shape.facing));
    const Colour colour = hitting ? lighter(warning_colour(telegraph), 0.45F) : warning_colour(telegraph);
    const float spent = telegraph_progress(telegraph, tick);
    const Range<float> lane = extent_along(edge, facing);

    local.fan({}, edge, faded(colour, 0.24F));
    if (shape.travel == 0) {
        local.scaled(spent).fan({}, edge, faded(colour, 0.5F));
    }
    for (const Polygon& part : cut ? slices_of(edge) : halves_of(edge, facing)) {
        if (shape.travel > 0) {
            fill_convex(local, clipped(part, facing, std::lerp(lane.min, lane.max, spent)),
                        faded(colour, 0.5F));
        }
        if (!telegraph.interruptible && !telegraph.harmless) {
            draw_stripes(local, part, faded(darker(colour, 0.6F), 0.45F));
        }
    }
    local.loop(edge, 0.06F, lighter(colour, 0.15F));
}

void fill_shape(const Pen& pen, const world::Shape& shape, Colour colour) {
    pen.moved(in_u(shape.origin)).fan({}, edge_of(shape), colour);
}

} // namespace skerry::view
