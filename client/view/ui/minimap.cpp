#include "client/view/ui/minimap.hpp"

namespace skerry::view {
namespace {

/// A larger map is sampled: it has more tiles than the minimap has pixels.
constexpr int max_cells_across = 160;

Colour chart_colour(world::Tile tile, const world::Palette& palette) {
    switch (tile) {
    case world::Tile::wall: return darker(palette.wall, 0.55F);
    case world::Tile::home: return darker(palette.home, 0.2F);
    case world::Tile::closed_gate: return paint::uninterruptible;
    default: return darker(palette.floor, 0.35F);
    }
}

void draw_arrow(const Pen& pen, Colour colour) {
    constexpr std::array<Point, 4> arrow{{{1.2F, 0}, {-0.8F, 0.85F}, {-0.35F, 0}, {-0.8F, -0.85F}}};
    pen.scaled(1.5F).fan({}, arrow, paint::ink);
    pen.fan({}, arrow, colour);
}

} // namespace

Box Minimap::draw(const Pen& pen, Box room, const link::View& view) {
    if (map_ != view.map) {
        map_ = view.map;
        survey();
    }
    const Point tiles{real(std::max(map_->width(), 1)), real(std::max(map_->height(), 1))};
    const float scale = std::min(room.size().x / tiles.x, room.size().y / tiles.y);
    const Box area = Box::sized({room.max.x - tiles.x * scale, room.min.y}, tiles * scale);
    const auto place = [&](Vec2 at) { return area.min + in_u(at) * scale; };
    const world::Catalogue& catalogue = *view.catalogue;

    pen.rounded_box(area.grown(5), 7, paint::panel);
    pen.box(area, darker(catalogue.palette.water, 0.35F));
    const Pen chart = pen.moved(area.min).scaled(scale);
    for (const Strip& strip : strips_) {
        chart.box(strip.tiles, chart_colour(strip.tile, catalogue.palette));
    }
    for (std::size_t i = 0; i < std::min(catalogue.props.size(), view.prop_hits_left.size()); ++i) {
        if (catalogue.props[i].kind == world::PropKind::node && view.prop_hits_left[i] > 0) {
            pen.diamond(place(catalogue.props[i].at), {2.5F, 3}, paint::sea_glass);
        }
    }
    for (const link::Enemy& enemy : view.enemies) {
        if (enemy.net.phase != world::Phase::dead) {
            pen.disc(place(enemy.at), view.archetype(enemy).tier == world::Tier::boss ? 5.5F : 2.6F,
                     paint::enemy_dot);
        }
    }
    for (const link::Player& player : view.players) {
        const bool mine = player.seat == view.seat;
        draw_arrow(pen.moved(place(player.motion.at))
                       .turned(radians(player.motion.facing))
                       .scaled(mine ? 5.0F : 3.5F),
                   mine ? paint::paper : colour_of(player.seat));
    }
    return area;
}

void Minimap::survey() {
    strips_.clear();
    const int cell = 1 + std::max(map_->width(), map_->height()) / max_cells_across;
    for (int y = 0; y < map_->height(); y += cell) {
        for (int x = 0; x < map_->width(); x += cell) {
            const world::Tile tile = map_->at({x, y});
            const Box tiles{
                {real(x), real(y)},
                {real(std::min(x + cell, map_->width())), real(std::min(y + cell, map_->height()))}};
            if (x > 0 && strips_.back().tile == tile) {
                strips_.back().tiles.max = tiles.max;
            } else {
                strips_.push_back({tiles, tile});
            }
        }
    }
    std::erase_if(strips_, [](const Strip& strip) { return strip.tile == world::Tile::water; });
}

} // namespace skerry::view
