#include "client/view/ui/hud.hpp"

namespace skerry::view {
namespace {

/// A larger map is sampled, because it has more tiles than the minimap has pixels.
constexpr int max_cells_across = 160;
constexpr std::size_t max_round_dots = 300;
constexpr float crowd_square = 3;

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

/// Draws a horde as a coarse grid of occupied squares, joined into runs along each row. The cost of drawing
/// is then bounded by the minimap's size, however many enemies there are.
class Crowd {
public:
    explicit Crowd(Point size)
        : columns_(1 + static_cast<int>(size.x / crowd_square)),
          rows_(1 + static_cast<int>(size.y / crowd_square)),
          held_(static_cast<std::size_t>(columns_) * rows_) {}

    void add(Point place) {
        held_[square(std::min(static_cast<int>(place.x / crowd_square), columns_ - 1),
                     std::min(static_cast<int>(place.y / crowd_square), rows_ - 1))] = true;
    }

    void draw(const Pen& pen) const {
        for (int y = 0; y < rows_; ++y) {
            for (int from = 0, x = 0; x <= columns_; ++x) {
                if (x == columns_ || !held_[square(x, y)]) {
                    if (from < x) {
                        pen.scaled(crowd_square)
                            .box({{real(from), real(y)}, {real(x), real(y + 1)}}, paint::enemy_dot);
                    }
                    from = x + 1;
                }
            }
        }
    }

private:
    std::size_t square(int x, int y) const { return static_cast<std::size_t>(y) * columns_ + x; }

    int columns_;
    int rows_;
    std::vector<bool> held_;
};

void draw_enemy_dots(const Pen& pen, Point size, float scale, const link::View& view) {
    Crowd crowd(size);
    for (const link::Enemy& enemy : view.enemies) {
        if (enemy.net.phase == world::Phase::dead) {
            continue;
        }
        const bool boss = view.archetype(enemy).tier == world::Tier::boss;
        if (boss || view.enemies.size() <= max_round_dots) {
            pen.disc(in_u(enemy.at) * scale, boss ? 5.5F : 2.6F, paint::enemy_dot);
        } else {
            crowd.add(in_u(enemy.at) * scale);
        }
    }
    crowd.draw(pen);
}

} // namespace

Box Minimap::draw(const Pen& pen, Box room, const link::View& view) {
    if (map_ != view.map) {
        map_ = view.map;
        rebuild_strips();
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
    draw_enemy_dots(pen.moved(area.min), area.size(), scale, view);
    for (const link::Player& player : view.players) {
        const bool mine = player.seat == view.seat;
        draw_arrow(pen.moved(place(player.motion.at))
                       .turned(radians(player.motion.facing))
                       .scaled(mine ? 5.0F : 3.5F),
                   mine ? paint::paper : colour_of(player.seat));
    }
    return area;
}

void Minimap::rebuild_strips() {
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
