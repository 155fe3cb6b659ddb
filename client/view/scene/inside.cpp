#include "client/view/scene/inside.hpp"

namespace skerry::view {

void fill_convex(const Pen& pen, const Polygon& polygon, Colour colour) {
    for (std::size_t i = 2; i < polygon.size(); ++i) {
        pen.triangle(polygon[0], polygon[i - 1], polygon[i], colour);
    }
}

void fill_footprint(const Pen& pen, const Footprint& spokes, Colour colour) {
    each_slice(spokes, [&](Spoke a, Spoke b) { pen.quad(a.root, a.tip, b.tip, b.root, colour); });
}

std::vector<Polygon> convex_parts(const Footprint& spokes) {
    std::vector<Polygon> parts;
    Spoke first;
    Point last_side;
    each_slice(spokes, [&](Spoke a, Spoke b) {
        const Point side = b.tip - a.tip;
        const bool joins = !parts.empty() && b.root == first.root && a.root == first.root &&
                           cross(last_side, side) > -0.004F && cross(first.tip - b.root, b.tip - b.root) > 0;
        if (joins) {
            parts.back().back() = b.tip;
            parts.back().push_back(b.root);
        } else {
            parts.push_back({a.root, a.tip, b.tip, b.root});
            first = a;
        }
        last_side = side;
    });
    return parts;
}

Inside::Inside(const Footprint& spokes, const world::Shape& own, std::span<const world::Shape> joined,
               const world::TileMap& map)
    : spokes_(&spokes) {
    const auto is_whole_circle = [&](const world::Shape& shape) {
        return shape.kind == world::ShapeKind::circle && shape.travel == 0 && shape.body == 0 &&
               map.fits(shape.origin, shape.reach, world::blocks_sight);
    };
    for (const world::Shape& other : joined) {
        if (other.reach == own.reach && other.origin != own.origin && is_whole_circle(own) &&
            is_whole_circle(other)) {
            const Point apart = in_u(other.origin - own.origin);
            borders_.push_back({unit(apart), length(apart) / 2});
        }
    }
}

std::vector<Polygon> Inside::parts(float scale) const {
    std::vector<Polygon> pieces = convex_parts(*spokes_);
    for (Polygon& piece : pieces) {
        std::ranges::transform(piece, piece.begin(), [scale](Point at) { return at * scale; });
        for (const Border& border : borders_) {
            piece = clipped(piece, border.toward, border.distance);
        }
    }
    std::erase_if(pieces, [](const Polygon& piece) { return piece.size() < 3; });
    return pieces;
}

void Inside::fill(const Pen& pen, Colour colour, float scale) const {
    if (!shared()) {
        fill_footprint(pen.scaled(scale), *spokes_, colour);
        return;
    }
    for (const Polygon& piece : parts(scale)) {
        fill_convex(pen, piece, colour);
    }
}

} // namespace skerry::view
