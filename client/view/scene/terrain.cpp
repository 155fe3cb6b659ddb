#include "client/view/scene/terrain.hpp"

#include "client/view/scene/noise.hpp"

namespace skerry::view {
namespace {

/// This is small enough that a rounded corner never hides ground that a body can stand on.
constexpr float coast_radius = 0.4F;

constexpr std::array<world::TileAt, 4> diagonals{{{1, 1}, {-1, 1}, {-1, -1}, {1, -1}}};

/// One band of the shore, such as the shallows: the land's outline, grown outward and moved down.
struct ShoreBand {
    float grow = 0;
    float drop = 0;
    Colour colour;
};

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

void draw_band(const TileView& tiles, world::TileAt at, ShoreBand band) {
    const Pen& pen = tiles.pen;
    const Point centre = square_of(at.x, at.y).centre() + Point{0, band.drop};
    for (const world::TileAt d : diagonals) {
        const Point outward{real(d.x), real(d.y)};
        const bool beside = tiles.is_land(at.x + d.x, at.y);
        const bool beyond = tiles.is_land(at.x, at.y + d.y);
        const Point corner = centre + outward * Point{beside ? 0.5F : 0.5F + band.grow, //
                                                      beyond ? 0.5F : 0.5F + band.grow};
        if (beside && beyond) {
            if (band.grow == 0) {
                pen.box(spanning(centre, corner), band.colour);
            }
            if (!tiles.is_land(at.x + d.x, at.y + d.y)) {
                draw_fillet(pen, corner + outward * band.grow, outward,
                            coast_radius * std::min(1.6F - band.grow, 1.0F), band.colour);
            }
        } else if (beside || beyond) {
            pen.box(spanning(centre, corner), band.colour);
        } else {
            const Point pivot = corner - outward * (coast_radius + band.grow);
            pen.box(spanning(centre, {corner.x, pivot.y}), band.colour);
            pen.box(spanning(centre, {pivot.x, corner.y}), band.colour);
            pen.moved(pivot).scaled(outward).disc({}, coast_radius + band.grow, band.colour, {0, pi / 2});
        }
    }
}

/// A crest that rises, drifts and sinks, and now and then a glint of sun.
void draw_swell(const TileView& tiles, int x, int y, double seconds) {
    Random random = random_at(x, y);
    const int kind = random.below(16);
    if (kind > 4 || !tiles.detailed) {
        return;
    }
    const double cycles = seconds / 4 + roll(random, 0, 1);
    const float crest = std::max(wave(cycles), 0.0F);
    const Point at = square_of(x, y).min + Point{0.3F + cycle_part(cycles), roll(random, 0.25F, 0.9F)};
    const Colour colour = mix(tiles.palette.water, lighter(paint::sea_glass, 0.4F), 0.32F * crest);
    if (kind == 4) {
        tiles.pen.star(at, 0.16F * std::pow(crest, 8.0F), lighter(colour, 0.7F));
    } else if (crest > 0) {
        const Pen pen = tiles.pen.moved(at).scaled(0.4F + 0.6F * crest);
        pen.path({{-0.45F, 0}, {-0.25F, 0.05F}, {0, -0.07F}, {0.25F, 0.05F}, {0.45F, 0}}, 0.06F, colour);
    }
}

/// The bands from the sea inward. A wave is a line of foam that runs in over the shallows, and then up the
/// sand.
std::vector<ShoreBand> shore_bands(const world::Palette& palette, double seconds) {
    constexpr float drop = 0.2F;
    const float arrived = cycle_part(seconds / 4);
    const Colour shallows = mix(palette.water, paint::sea_glass, 0.4F);
    const Colour foam = lighter(shallows, 0.78F);
    std::vector<ShoreBand> bands{
        {1.2F, drop, mix(palette.water, shallows, 0.22F)},
        {0.85F + 0.04F * wave(seconds / 4), drop, mix(palette.water, shallows, 0.55F)},
        {0.5F, drop, shallows}};
    const float front = std::lerp(1.15F, 0.16F, eased(arrived));
    const auto under = [&](float grow) {
        return std::ranges::find_if(bands, [grow](const ShoreBand& band) { return band.grow < grow; }) - 1;
    };
    const Colour crest = mix(under(front)->colour, foam, 0.8F * arrived);
    const ShoreBand trough{front - 0.08F, drop, under(front - 0.08F)->colour};
    std::erase_if(bands,
                  [&](const ShoreBand& band) { return band.grow < front && band.grow >= trough.grow; });
    bands.insert(under(front) + 1, {{front, drop, crest}, trough});
    bands.push_back({0.19F + 0.06F * wave(seconds / 4 + 0.2), drop, foam});

    return bands;
}

/// Home, meadows and reefs have a rim of sand. Other lands end in whatever they are made of.
Colour rim_colour(const TileView& tiles, world::TileAt at) {
    const bool sandy = tiles.at_home(at.x, at.y) || tiles.ground == world::Ground::grass ||
                       tiles.ground == world::Ground::coral;
    return sandy ? tiles.palette.home : lighter(tiles.palette.floor, 0.1F);
}

/// Bubbles that come and go along the water's edge, each in its own time.
void draw_froth(const TileView& tiles, world::TileAt at, double seconds) {
    Random random = random_at(at.x, at.y, 1);
    for (const world::TileAt d : {world::TileAt{1, 0}, {-1, 0}, {0, 1}, {0, -1}}) {
        const double cycles = seconds / 3 + roll(random, 0, 1);
        const float size = 0.085F * wave(cycles);
        const Point outward{real(d.x), real(d.y)};
        const Point place = square_of(at.x, at.y).centre() + Point{0, 0.2F} +
                            outward * (0.72F + 0.4F * cycle_part(cycles)) +
                            left_of(outward) * roll(random, -0.3F, 0.3F);
        if (size > 0 && !tiles.is_land(at.x + d.x, at.y + d.y)) {
            tiles.pen.disc(place, size, lighter(mix(tiles.palette.water, paint::sea_glass, 0.4F), 0.7F));
        }
    }
}

/// Tiles of one colour in a row, which are drawn as one box.
struct InlandRun {
    world::TileAt from;
    int end = 0;
    bool home = false;
};

void add_to_runs(std::vector<InlandRun>& runs, world::TileAt at, bool home) {
    if (runs.empty() || runs.back().from.y != at.y || runs.back().end != at.x || runs.back().home != home) {
        runs.push_back({at, at.x, home});
    }
    ++runs.back().end;
}

} // namespace

TileView::TileView(Canvas& canvas, const Camera& camera, const world::TileMap& whole,
                   const world::Palette& colours, world::Ground pattern)
    : pen(camera.pen(canvas)), map(&whole), palette(colours), ground(pattern),
      detailed(camera.pixels_per_u() >= 14) {
    const Box area = camera.visible().grown(1.5F);
    const auto below = [](float coordinate) { return static_cast<int>(std::floor(coordinate)); };
    seen = {below(area.min.x), below(area.min.y), below(area.max.x) + 1, below(area.max.y) + 1};
}

bool TileView::on_coast(int x, int y) const {
    return std::ranges::any_of(diagonals, [&](world::TileAt d) {
        return !is_land(x + d.x, y) || !is_land(x, y + d.y) || !is_land(x + d.x, y + d.y);
    });
}

bool TileView::at_home(int x, int y) const {
    if (!is_wall(x, y)) {
        return tile(x, y) == world::Tile::home;
    }
    return std::ranges::any_of(diagonals, [&](world::TileAt d) {
        return tile(x + d.x, y) == world::Tile::home || tile(x, y + d.y) == world::Tile::home;
    });
}

void draw_coast(const TileView& tiles, double seconds) {
    std::vector<world::TileAt> coast;
    std::vector<InlandRun> inland;
    tiles.each([&](int x, int y) {
        if (!tiles.is_land(x, y)) {
            draw_swell(tiles, x, y, seconds);
        } else if (tiles.on_coast(x, y)) {
            coast.push_back({x, y});
        } else {
            add_to_runs(inland, {x, y}, tiles.at_home(x, y));
        }
    });
    for (const ShoreBand band : shore_bands(tiles.palette, seconds)) {
        for (const world::TileAt at : coast) {
            draw_band(tiles, at, band);
        }
    }
    const auto colour_at = [&](int x, int y) {
        return tiles.at_home(x, y) ? tiles.palette.home : tiles.palette.floor;
    };
    for (const world::TileAt at : coast) {
        draw_froth(tiles, at, seconds);
        draw_band(tiles, at, {0.08F, 0.2F, darker(rim_colour(tiles, at), 0.55F)});
    }
    for (const world::TileAt at : coast) {
        draw_band(tiles, at, {0.08F, 0, lighter(rim_colour(tiles, at), 0.15F)});
    }
    for (const world::TileAt at : coast) {
        draw_band(tiles, at, {.colour = colour_at(at.x, at.y)});
    }
    for (const InlandRun& run : inland) {
        const auto [x, y] = run.from;
        tiles.pen.box({square_of(x, y).min, square_of(run.end - 1, y).max}, colour_at(x, y));
    }
}

} // namespace skerry::view
