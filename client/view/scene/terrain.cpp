#include "client/view/scene/terrain.hpp"

#include "shared/core/random.hpp"

namespace skerry::view {
namespace {

using world::Tile;

/// This is small enough that a rounded corner never hides ground that a body can stand on.
constexpr float coast_radius = 0.4F;

constexpr std::array<world::TileAt, 4> diagonals{{{1, 1}, {-1, 1}, {-1, -1}, {1, -1}}};

Box square_of(int x, int y) {
    return Box::sized({real(x), real(y)}, {1, 1});
}

/// Seeds a generator from the tile's position, so that its tufts and stones stay put with nothing stored.
Random random_for_tile(int x, int y) {
    return {core::mix(core::scramble(static_cast<std::uint64_t>(x)), static_cast<std::uint64_t>(y))};
}

float roll(Random& random, float min, float max) {
    return std::lerp(min, max, real(random.below(1000)) / 1000);
}

Box spanning(Point a, Point b) {
    return {{std::min(a.x, b.x), std::min(a.y, b.y)}, {std::max(a.x, b.x), std::max(a.y, b.y)}};
}

/// Fills the inner corner at `corner` with a curve; `outward` is the diagonal toward the water.
void draw_fillet(const Pen& pen, Point corner, Point outward, float radius, Colour colour) {
    const Pen local = pen.moved(corner).scaled(outward * radius);
    constexpr std::array<Point, 5> curve{{{1, 0}, {0.62F, 0.08F}, {0.29F, 0.29F}, {0.08F, 0.62F}, {0, 1}}};
    for (std::size_t i = 1; i < curve.size(); ++i) {
        local.triangle({-0.1F, -0.1F}, curve[i - 1], curve[i], colour); // Overlaps, to leave no seam.
    }
}

} // namespace

Terrain::Terrain(Canvas& canvas, const Camera& camera, const world::TileMap& map,
                 const world::Palette& palette)
    : pen_(camera.pen(canvas)), map_(&map), palette_(palette) {
    const Box area = camera.visible().grown(1.5F);
    const auto whole = [](float coordinate) { return static_cast<int>(std::floor(coordinate)); };
    seen_ = {whole(area.min.x), whole(area.min.y), whole(area.max.x) + 1, whole(area.max.y) + 1};
}

template <typename Draw>
void Terrain::each_tile(const Draw& draw) const {
    for (int y = seen_.y0; y < seen_.y1; ++y) {
        for (int x = seen_.x0; x < seen_.x1; ++x) {
            draw(x, y);
        }
    }
}

void Terrain::draw_ground(double seconds) const {
    std::vector<world::TileAt> coast;
    each_tile([&](int x, int y) {
        if (!is_land(x, y)) {
            draw_ripple(x, y, seconds);
        } else if (on_coast(x, y)) {
            coast.push_back({x, y});
        }
    });
    const auto draw_along_coast = [&](ShoreBand band, Colour colour) {
        for (const world::TileAt at : coast) {
            draw_band(at.x, at.y, band, colour);
        }
    };
    const float tide = wave(seconds / 4);
    const Colour shallows = mix(palette_.water, paint::sea_glass, 0.36F);
    draw_along_coast({0.95F - 0.04F * tide, 0.2F}, mix(palette_.water, shallows, 0.4F));
    draw_along_coast({0.5F, 0.2F}, shallows);
    draw_along_coast({0.19F + 0.05F * tide, 0.2F}, lighter(shallows, 0.7F));
    draw_along_coast({0.08F, 0.2F}, darker(palette_.home, 0.5F));
    draw_along_coast({0.08F, 0}, lighter(palette_.home, 0.15F));

    each_tile([&](int x, int y) {
        if (is_land(x, y)) {
            draw_band(x, y, {}, ground_colour(x, y));
        }
    });
    each_tile([&](int x, int y) { draw_decoration(x, y); });
}

void Terrain::draw_walls() const {
    each_tile([&](int x, int y) {
        if (is_wall(x, y)) {
            draw_wall(x, y);
        } else if (tile(x, y) == Tile::open_gate || tile(x, y) == Tile::closed_gate) {
            draw_gate(x, y);
        }
    });
}

Tile Terrain::tile(int x, int y) const {
    // The simulation walls the map in, but an island reads better with sea all round it.
    return map_->holds({x, y}) ? map_->at({x, y}) : Tile::water;
}

bool Terrain::on_coast(int x, int y) const {
    return std::ranges::any_of(diagonals, [&](world::TileAt d) {
        return !is_land(x + d.x, y) || !is_land(x, y + d.y) || !is_land(x + d.x, y + d.y);
    });
}

Colour Terrain::ground_colour(int x, int y) const {
    const Colour ground = tile(x, y) == Tile::home ? palette_.home : palette_.floor;
    const float swell = std::sin(real(x) * 0.37F + std::sin(real(y) * 0.31F) * 2) * std::sin(real(y) * 0.43F);
    return darker(ground, 0.04F + 0.04F * swell + ((x + y) % 2 == 0 ? 0.018F : 0.0F));
}

void Terrain::draw_ripple(int x, int y, double seconds) const {
    Random random = random_for_tile(x, y);
    if (random.below(4) != 0) {
        return;
    }
    const double cycles = seconds / 5 + roll(random, 0, 1);
    const float crest = wave(cycles);
    const Point at =
        square_of(x, y).min + Point{0.5F + 0.25F * wave(cycles - 0.25), roll(random, 0.1F, 0.9F)};
    const Colour colour = mix(palette_.water, paint::sea_glass, 0.3F * crest);
    pen_.box(Box::about(at, {0.34F * crest, 0.028F}), colour);
    pen_.box(Box::about(at + Point{0.2F, 0.13F}, {0.16F * crest, 0.028F}), colour);
}

void Terrain::draw_band(int x, int y, ShoreBand band, Colour colour) const {
    const Box square = square_of(x, y).moved({0, band.drop});
    if (!on_coast(x, y)) {
        pen_.box(square, colour);
        return;
    }
    for (const world::TileAt d : diagonals) {
        const Point outward{real(d.x), real(d.y)};
        const bool beside = is_land(x + d.x, y);
        const bool beyond = is_land(x, y + d.y);
        const Point centre = square.centre();
        const Point corner = centre + outward * Point{beside ? 0.5F : 0.5F + band.grow, //
                                                      beyond ? 0.5F : 0.5F + band.grow};
        if (beside || beyond) {
            pen_.box(spanning(centre, corner), colour);
        } else {
            const Point pivot = corner - outward * (coast_radius + band.grow);
            pen_.box(spanning(centre, {corner.x, pivot.y}), colour);
            pen_.box(spanning(centre, {pivot.x, corner.y}), colour);
            pen_.moved(pivot).scaled(outward).disc({}, coast_radius + band.grow, colour, {0, pi / 2});
        }
        if (beside && beyond && !is_land(x + d.x, y + d.y) && band.grow < 0.6F) {
            draw_fillet(pen_, corner + outward * band.grow, outward, coast_radius, colour);
        }
    }
}

void Terrain::draw_decoration(int x, int y) const {
    const Tile here = tile(x, y);
    if (here != Tile::floor && here != Tile::home) {
        return;
    }
    Random random = random_for_tile(x, y);
    const int kind = random.below(24);
    const Pen pen =
        pen_.moved(square_of(x, y).min + Point{roll(random, 0.25F, 0.75F), roll(random, 0.3F, 0.75F)});
    const Colour ground = ground_colour(x, y);
    if (kind == 0) {
        pen.ellipse({0.02F, 0.03F}, {0.13F, 0.08F}, darker(ground, 0.2F));
        pen.ellipse({}, {0.11F, 0.075F}, mix(ground, lighter(palette_.wall, 0.4F), 0.6F));
    } else if (here == Tile::home && kind < 7) {
        pen.box(Box::about({}, {0.16F, 0.02F}), darker(ground, 0.08F));
        pen.box(Box::about({0.1F, 0.11F}, {0.1F, 0.02F}), lighter(ground, 0.2F));
    } else if (kind < 6) {
        const Colour blade = kind < 4 ? darker(ground, 0.17F) : lighter(ground, 0.14F);
        pen.triangle({-0.1F, 0}, {-0.02F, 0}, {-0.14F, -0.15F}, blade);
        pen.triangle({-0.04F, 0}, {0.04F, 0}, {0.01F, -0.23F}, blade);
        pen.triangle({0.03F, 0}, {0.11F, 0}, {0.16F, -0.14F}, blade);
    } else if (kind == 6) {
        pen.diamond({}, {0.055F, 0.055F}, lighter(ground, 0.55F));
        pen.diamond({0.17F, 0.09F}, {0.04F, 0.04F}, lighter(ground, 0.4F));
    }
    // A line of pale stones marks the edge of home, beyond which enemies can reach.
    for (const world::TileAt d : {world::TileAt{1, 0}, {-1, 0}, {0, 1}, {0, -1}}) {
        if (here == Tile::home && tile(x + d.x, y + d.y) == Tile::floor) {
            const Point outward{real(d.x), real(d.y)};
            for (const float along : {-0.25F, 0.25F}) {
                const Point at = square_of(x, y).centre() + outward * 0.38F + left_of(outward) * along;
                pen_.disc(at + Point{0, 0.04F}, 0.11F, darker(ground, 0.3F));
                pen_.disc(at, 0.1F, paint::paper);
            }
        }
    }
}

void Terrain::draw_wall(int x, int y) const {
    const Box square = square_of(x, y);
    const Pen pen = pen_.moved(square.min);
    Random random = random_for_tile(x, y);
    const Colour top = lighter(palette_.wall, roll(random, 0.04F, 0.08F));
    const Colour rim = darker(palette_.wall, 0.6F);
    const bool faced = !is_wall(x, y + 1);
    const float depth = faced ? 0.58F : 1.0F;

    pen.box({{}, {1, depth}}, top);
    const Point slab{roll(random, 0.12F, 0.5F), roll(random, 0.14F, depth - 0.3F)};
    pen.box(Box::sized(slab, {roll(random, 0.2F, 0.4F), 0.17F}), darker(top, 0.08F));
    if (faced) {
        const Colour face = darker(palette_.wall, 0.32F);
        pen.box({{0, depth}, {1, 1}}, face);
        pen.box({{0, depth - 0.05F}, {1, depth}}, lighter(top, 0.22F));
        pen.box({{0, 0.77F}, {1, 0.8F}}, darker(face, 0.3F));
        pen.box({{0.24F, depth}, {0.27F, 0.77F}}, darker(face, 0.3F));
        pen.box({{0.72F, 0.8F}, {0.75F, 1}}, darker(face, 0.3F));
        pen.box({{0, 0.96F}, {1, 1}}, rim);
        pen.box({{0, 1}, {1, 1.2F}}, paint::shadow);
    }
    if (!is_wall(x, y - 1)) {
        pen.box({{}, {1, 0.05F}}, rim);
    }
    if (!is_wall(x - 1, y)) {
        pen.box({{}, {0.05F, 1}}, rim);
    }
    if (!is_wall(x + 1, y)) {
        pen.box({{0.95F, 0}, {1, 1}}, rim);
        pen.box({{1, 0}, {1.12F, 1}}, paint::shadow);
    }
}

void Terrain::draw_gate(int x, int y) const {
    const auto holds_gate = [&](int at_x) {
        return tile(at_x, y) != Tile::floor && tile(at_x, y) != Tile::home;
    };
    const bool across = holds_gate(x - 1) && holds_gate(x + 1);
    const Pen pen = pen_.moved(square_of(x, y).centre());
    const auto box = [&](Point centre, Point half, Colour colour) {
        pen.box(across ? Box::about(centre, half) : Box::about({centre.y, centre.x}, {half.y, half.x}),
                colour);
    };
    const bool shut = tile(x, y) == Tile::closed_gate;
    const Colour iron = lighter(palette_.wall, 0.45F);
    box({}, {0.5F, shut ? 0.5F : 0.2F},
        shut ? darker(paint::uninterruptible, 0.65F) : darker(palette_.floor, 0.22F));
    for (const float along : {-0.33F, 0.0F, 0.33F}) {
        box({along, 0}, {0.09F, shut ? 0.5F : 0.09F}, darker(palette_.wall, 0.6F));
        box({along, 0}, {0.05F, shut ? 0.46F : 0.0F}, iron);
    }
    if (shut) {
        box({}, {0.5F, 0.07F}, paint::uninterruptible);
    }
}

} // namespace skerry::view
