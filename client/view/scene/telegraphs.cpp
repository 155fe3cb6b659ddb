#include "client/view/scene/telegraphs.hpp"

#include "client/view/scene/flood.hpp"
#include "client/view/scene/inside.hpp"
#include "client/view/scene/noise.hpp"

#include <utility>

namespace skerry::view {
namespace {

constexpr float stripe_pitch = 0.5F;
constexpr float thinnest_edge_pixels = 6;
/// A telegraph that hits for at least this long is drawn as a lasting area.
constexpr Ticks shortest_lasting = Ticks::from_seconds(0.4);

/// Calls `draw` with a place on the edge and the way along it there, at even steps of about `pitch`.
template <typename Draw>
void each_step(const Footprint& spokes, float pitch, const Draw& draw) {
    float whole = 0;
    each_slice(spokes, [&](Spoke a, Spoke b) { whole += length(b.tip - a.tip); });
    const float step = whole / std::clamp(std::round(whole / pitch), 1.0F, 400.0F);
    float next = step / 2;
    each_slice(spokes, [&](Spoke a, Spoke b) {
        const float side = length(b.tip - a.tip);
        while (next < side) {
            draw(between(a.tip, b.tip, next / side), unit(b.tip - a.tip));
            next += step;
        }
        next -= side;
    });
}

Range<float> extent_along(std::span<const Point> polygon, Point direction) {
    Range<float> extent{dot(polygon.front(), direction), dot(polygon.front(), direction)};
    for (const Point point : polygon) {
        extent = {std::min(extent.min, dot(point, direction)), std::max(extent.max, dot(point, direction))};
    }
    return extent;
}

Polygon edge_of(const Footprint& spokes) {
    Polygon edge(spokes.size());
    std::ranges::transform(spokes, edge.begin(), &Spoke::tip);
    return edge;
}

/// The stripes are laid from `start`, so that those of shapes with the same start meet.
void draw_stripes(const Pen& pen, const Polygon& part, Point start, Colour colour) {
    const Point across = polar(pi / 4);
    const Range<float> extent = extent_along(part, across);
    // The size is the host's to choose, so a vast shape gets broader stripes and not more of them.
    const float pitch = std::max(stripe_pitch, (extent.max - extent.min) / 100);
    const float first = dot(start, across);
    for (auto stripe = static_cast<int>(std::floor((extent.min - first) / pitch));
         first + real(stripe) * pitch < extent.max; ++stripe) {
        const float from = first + real(stripe) * pitch;
        fill_convex(pen, clipped(clipped(part, across, from + 0.38F * pitch), across * -1, -from), colour);
    }
}

/// Areas that run together are one danger, so the edge of one is left out where it lies inside another.
struct EdgeMask {
    Vec2 origin;
    std::span<const world::Shape> others;
    const world::TileMap* map;
    bool ashore_only = false; ///< A flood has no edge where it joins the sea.

    bool hides(Point on_edge) const {
        const Vec2 place = origin + Vec2{core::from_u(on_edge.x), core::from_u(on_edge.y)};
        if (ashore_only && map->under(place) == world::Tile::water) {
            return true;
        }
        return std::ranges::any_of(others, [&](const world::Shape& other) {
            return covers(other, place, -80) && map->in_sight(nearest_origin(other, place), place);
        });
    }
};

/// A line round the edge, with its joints filled.
void draw_edge_line(const Pen& pen, const Footprint& spokes, const EdgeMask& mask, float width,
                    Colour colour) {
    const std::size_t count = spokes.size();
    const auto tip = [&](std::size_t i) { return spokes[i % count].tip; };
    const auto normal = [&](std::size_t i) { return left_of(unit(tip(i) - tip(i + 1))); };
    // Along a curve neighbours share their corners, or rounding to pixels would leave cracks between them.
    const auto offset = [width](Point side, Point neighbour) {
        return (dot(side, neighbour) > 0.9F ? between(side, neighbour, 0.5F) : side) * (width / 2);
    };
    Point before = normal(count - 1);
    Point own = normal(0);
    for (std::size_t i = 0; i < count; ++i) {
        const Point after = normal(i + 1);
        if (!mask.hides(tip(i)) || !mask.hides(tip(i + 1))) {
            const Point start = offset(own, before);
            const Point end = offset(own, after);
            const float turn = cross(before, own) < 0 ? -1 : 1;
            if (dot(own, before) <= 0.9F) {
                pen.triangle(tip(i), tip(i) + offset(before, own) * turn, tip(i) + start * turn, colour);
            }
            pen.quad(tip(i) + start, tip(i + 1) + end, tip(i + 1) - end, tip(i) - start, colour);
        }
        before = std::exchange(own, after);
    }
}

Colour warning_colour(const replica::Telegraph& telegraph) {
    return telegraph.interruptible ? paint::interruptible : paint::uninterruptible;
}

/// A dash hits for long too, but only at the near end of its lane, where the attacker's body is.
bool is_live_area(const replica::Telegraph& telegraph, double tick) {
    const bool dash = telegraph.shape.travel > 0 && telegraph.shape.body > 0;
    return tick >= telegraph.hits.count && !dash && telegraph.ends - telegraph.hits >= shortest_lasting;
}

/// Areas that hit now are one danger, and so are warnings of one kind that fill together.
bool are_one_danger(const replica::Telegraph& a, const replica::Telegraph& b, double tick) {
    if (is_live_area(a, tick) || is_live_area(b, tick)) {
        return is_live_area(a, tick) && is_live_area(b, tick) && a.element == b.element;
    }
    // Lanes are left whole, because each says where one thing will fly.
    return a.starts == b.starts && a.hits == b.hits && a.interruptible == b.interruptible &&
           a.shape.travel == 0 && b.shape.travel == 0;
}

/// Sparks that rise and fade at places of their own, so that a live area never looks like a still warning.
void draw_rising_sparks(const Pen& pen, const replica::Telegraph& area, const Footprint& spokes, double tick,
                        Colour colour) {
    const int count = std::clamp(static_cast<int>(9 * in_u(area.shape.reach + area.shape.travel / 4)), 6, 40);
    for (int i = 0; i < count; ++i) {
        const double age = tick / core::ticks_per_second * 1.6 + 0.618 * i;
        Random random = random_at(i, static_cast<int>(age), area.id);
        const auto slice = static_cast<std::size_t>(random.below(std::ssize(spokes)));
        const Spoke a = spokes[slice];
        const Spoke b = spokes[(slice + 1) % spokes.size()];
        const float along = roll(random, 0, 1);
        const float spent = cycle_part(age);
        const Point at = between(between(a.root, b.root, along), between(a.tip, b.tip, along),
                                 0.9F * std::sqrt(roll(random, 0, 1)));
        const float size = 0.22F * std::sin(pi * spent);
        pen.diamond(at - Point{0, 0.25F * spent}, {0.6F * size, size}, colour);
    }
}

/// A warning is see-through and has the colours of warnings. What hits now is solid, in its element's colour.
void fill_live_area(const Pen& pen, const replica::Telegraph& area, const Inside& inside, double tick) {
    const Colour colour = colour_of(area.element, paint::harm);
    const float throb = 0.5F + 0.5F * wave(3 * tick / core::ticks_per_second);
    inside.fill(pen, faded(colour, 0.7F + 0.12F * throb));
    if (const world::Shape& shape = area.shape; shape.travel > 0) {
        pen.line({}, polar(radians(shape.facing), in_u(shape.travel)),
                 in_u(shape.reach) * (0.7F + 0.4F * throb), paint::paper);
    } else {
        draw_rising_sparks(pen, area, inside.spokes(), tick, lighter(colour, 0.75F));
    }
}

void fill_warning(const Pen& pen, const replica::Telegraph& telegraph, const Inside& inside, double tick) {
    const Colour colour = lighter(warning_colour(telegraph), tick >= telegraph.hits.count ? 0.45F : 0);
    const float spent = telegraph_progress(telegraph, tick);
    const bool swept = telegraph.shape.travel > 0;
    inside.fill(pen, telegraph.interruptible ? faded(darker(colour, 0.2F), 0.36F) : faded(colour, 0.42F));
    if (!swept) {
        inside.fill(pen, faded(colour, 0.55F), spent);
    }
    if (!swept && telegraph.interruptible) {
        return;
    }
    const Point facing = polar(radians(telegraph.shape.facing));
    const Range<float> lane = extent_along(edge_of(inside.spokes()), facing);
    const Point start = inside.shared() ? in_u(telegraph.shape.origin) * -1 : Point{};
    for (const Polygon& part : inside.parts()) {
        if (swept) {
            fill_convex(pen, clipped(part, facing, std::lerp(lane.min, lane.max, spent)),
                        faded(colour, 0.55F));
        }
        if (!telegraph.interruptible) {
            draw_stripes(pen, part, start, faded(darker(colour, 0.75F), 0.5F));
        }
    }
}

/// A line along the front of a warning's filling.
void draw_filling_front(const Pen& pen, const replica::Telegraph& telegraph, const Footprint& spokes,
                        double tick) {
    constexpr float width = 0.08F;
    const Colour colour = lighter(warning_colour(telegraph), 0.3F);
    const float spent = telegraph_progress(telegraph, tick);
    if (telegraph.shape.travel == 0) {
        each_slice(spokes, [&](Spoke a, Spoke b) { pen.line(a.tip * spent, b.tip * spent, width, colour); });
        return;
    }
    const Point facing = polar(radians(telegraph.shape.facing));
    const Range<float> lane = extent_along(edge_of(spokes), facing);
    const float front = std::lerp(lane.min, lane.max, spent);
    for (const Polygon& part : convex_parts(spokes)) {
        fill_convex(pen, clipped(clipped(part, facing, front), facing * -1, width - front), colour);
    }
}

/// Small shapes have thinner edges, so that the bites of a horde do not become one black mass.
float edge_width(const replica::Telegraph& telegraph) {
    const float size = in_u(telegraph.shape.reach + telegraph.shape.body + telegraph.shape.travel / 8);
    return std::lerp(0.14F, 0.22F, fraction(size - 0.8F, 1.2F));
}

void draw_teeth(const Pen& pen, const Footprint& spokes, const EdgeMask& mask, float size, Colour colour) {
    each_step(spokes, 0.5F, [&](Point at, Point along) {
        if (!mask.hides(at)) {
            pen.triangle(at - along * (0.6F * size), at + along * (0.6F * size), at + left_of(along) * size,
                         colour);
        }
    });
}

} // namespace

float telegraph_progress(const replica::Telegraph& telegraph, double tick) {
    return fraction(real(tick - telegraph.starts.count),
                    real(telegraph.hits.count) - real(telegraph.starts.count));
}

void Telegraphs::update(const link::View& view, const Camera& camera) {
    std::vector<Shown> before = std::exchange(shown_, {});
    if (std::exchange(map_, view.map) != view.map) {
        before.clear();
    }
    danger_.clear();
    thinnest_edge_ = std::min(thinnest_edge_pixels / camera.pixels_per_u(), 0.22F);
    for (const replica::Telegraph& telegraph : view.telegraphs) {
        // Once a shot is fired, the projectile is its own warning.
        if ((telegraph.shot && view.tick >= telegraph.hits.count) ||
            !camera.sees(in_u(telegraph.shape.origin), in_u(bounding_radius(telegraph.shape)) + 0.5F)) {
            continue;
        }
        const auto old = std::ranges::lower_bound(before, telegraph.id, {},
                                                  [](const Shown& each) { return each.telegraph.id; });
        const bool same =
            old != before.end() && old->telegraph.shape == telegraph.shape && !old->footprint.empty();
        if (!telegraph.harmless) {
            danger_.push_back(shown_.size());
        }
        shown_.push_back({telegraph,
                          same ? std::exchange(old->footprint, {}) : footprint_of(telegraph.shape, *map_),
                          view.player(telegraph.attacker) != nullptr,
                          {}});
    }
    for (const std::size_t i : danger_) {
        shown_[i].joined = shapes_joining(i, view.tick);
    }
    std::ranges::sort(danger_, {}, [&](std::size_t i) {
        const replica::Telegraph& telegraph = shown_[i].telegraph;
        return std::tuple(!telegraph.interruptible, view.tick >= telegraph.hits.count, i);
    });
}

void Telegraphs::draw_harmless(const Pen& pen, double tick) const {
    for (const auto& [telegraph, spokes, by_player, joined] : shown_) {
        if (!telegraph.harmless) {
            continue;
        }
        const Pen local = pen.moved(in_u(telegraph.shape.origin));
        const Colour colour = lighter(paint::sea_glass, 0.4F);
        if (!by_player) {
            fill_footprint(local.scaled(telegraph.shape.travel > 0 ? 1 : telegraph_progress(telegraph, tick)),
                           spokes, faded(colour, 0.18F));
        }
        each_step(spokes, 0.42F, [&](Point at, Point /*along*/) { local.disc(at, 0.05F, colour); });
        if (is_live_area(telegraph, tick)) {
            draw_rising_sparks(local, telegraph, spokes, tick, colour_of(telegraph.element, colour));
        }
    }
}

void Telegraphs::draw_fills(const Pen& pen, double tick) const {
    for (const std::size_t i : danger_) {
        const replica::Telegraph& telegraph = shown_[i].telegraph;
        const Inside inside(shown_[i].footprint, telegraph.shape, shown_[i].joined, *map_);
        const Point origin = in_u(telegraph.shape.origin);
        if (!is_live_area(telegraph, tick)) {
            fill_warning(pen.moved(origin), telegraph, inside, tick);
        } else if (!is_flood(telegraph)) {
            fill_live_area(pen.moved(origin), telegraph, inside, tick);
        } else {
            std::vector<Polygon> parts = inside.parts();
            for (Polygon& part : parts) {
                std::ranges::transform(part, part.begin(), [origin](Point at) { return at + origin; });
            }
            draw_flood(pen, parts, *map_, tick / core::ticks_per_second);
        }
    }
}

void Telegraphs::draw_edges(const Pen& pen, double tick, bool interruptible) const {
    for (const std::size_t i : danger_) {
        if (shown_[i].telegraph.interruptible == interruptible) {
            draw_edge(pen, shown_[i], tick);
        }
    }
}

void Telegraphs::draw_over_body(const Pen& pen, double tick, Vec2 at, Length half_size) const {
    const Shown* next = nullptr;
    for (const std::size_t i : danger_) {
        const replica::Telegraph& telegraph = shown_[i].telegraph;
        if (telegraph.interruptible && tick < telegraph.hits.count &&
            covers(telegraph.shape, at, half_size) &&
            (next == nullptr || telegraph.hits < next->telegraph.hits)) {
            next = &shown_[i];
        }
    }
    if (next != nullptr) {
        draw_filling_front(pen.moved(in_u(next->telegraph.shape.origin)), next->telegraph, next->footprint,
                           tick);
        draw_edge(pen, *next, tick);
    }
}

void Telegraphs::draw_edge(const Pen& pen, const Shown& shown, double tick) const {
    const replica::Telegraph& telegraph = shown.telegraph;
    const Pen local = pen.moved(in_u(telegraph.shape.origin));
    const float width = std::max(edge_width(telegraph), thinnest_edge_);
    const bool live = is_live_area(telegraph, tick);
    const bool toothed = !telegraph.interruptible || live;
    // The edge turns white over the last moments, which is the time to dodge.
    const float imminent = live ? 0 : 1 - fraction(real(telegraph.hits.count - tick) - 2, 5);
    const Colour bright = lighter(toothed ? rgb(0xffa09c) : rgb(0xffc83c), 0.85F * imminent);
    const EdgeMask mask{telegraph.shape.origin, shown.joined, map_.get(), live && is_flood(telegraph)};
    draw_edge_line(local, shown.footprint, mask, width, paint::ink);
    if (toothed) {
        // The teeth of a narrow lane must not meet in the middle.
        const float tooth =
            std::min(width + 0.02F, 0.55F * in_u(telegraph.shape.reach + telegraph.shape.body));
        draw_teeth(local, shown.footprint, mask, 1.35F * tooth, paint::ink);
        // A flood's teeth are its foam.
        draw_teeth(local, shown.footprint, mask, tooth, mask.ashore_only ? paint::paper : bright);
    }
    draw_edge_line(local, shown.footprint, mask, 0.42F * width, bright);
}

std::vector<world::Shape> Telegraphs::shapes_joining(std::size_t index, double tick) const {
    constexpr std::size_t most = 12;
    std::vector<world::Shape> shapes;
    const replica::Telegraph& own = shown_[index].telegraph;
    for (const std::size_t i : danger_) {
        const replica::Telegraph& other = shown_[i].telegraph;
        if (i != index && shapes.size() < most && are_one_danger(own, other, tick) &&
            within(own.shape.origin, other.shape.origin,
                   bounding_radius(own.shape) + bounding_radius(other.shape))) {
            shapes.push_back(other.shape);
        }
    }
    return shapes;
}

} // namespace skerry::view
