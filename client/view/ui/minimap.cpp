#include "client/view/ui/minimap.hpp"

#include "client/view/hud/icons.hpp"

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

/// Draws a horde as a coarse grid of occupied squares, joined into runs along each row. The cost of drawing
/// is then bounded by the minimap's size, however many enemies there are.
class Crowd {
public:
    Crowd(Point size, float side)
        : size_(size), side_(side), columns_(1 + static_cast<int>(size.x / side)),
          rows_(1 + static_cast<int>(size.y / side)), held_(static_cast<std::size_t>(columns_) * rows_) {}

    void add(Point place) {
        held_[square(std::clamp(static_cast<int>(place.x / side_), 0, columns_ - 1),
                     std::clamp(static_cast<int>(place.y / side_), 0, rows_ - 1))] = 1;
    }

    void draw(const Pen& pen, Colour colour) const {
        for (int y = 0; y < rows_; ++y) {
            for (int from = 0, x = 0; x <= columns_; ++x) {
                if (x == columns_ || held_[square(x, y)] == 0) {
                    if (from < x) {
                        pen.box({corner(from, y), corner(x, y + 1)}, colour);
                    }
                    from = x + 1;
                }
            }
        }
    }

private:
    std::size_t square(int x, int y) const { return static_cast<std::size_t>(y) * columns_ + x; }
    Point corner(int x, int y) const {
        return {std::min(real(x) * side_, size_.x), std::min(real(y) * side_, size_.y)};
    }

    Point size_;
    float side_;
    int columns_;
    int rows_;
    std::vector<std::uint8_t> held_;
};

/// A horde may leave no square of the map empty, so only where it is packed is it drawn in full colour.
void draw_horde(const Pen& pen, Point size, float scale, const link::EnemyChart& chart) {
    const float square = in_u(chart.square);
    const float packed = square * square / 2;
    Crowd thin(size, std::max(crowd_square, square * scale));
    Crowd thick = thin;
    for (std::size_t row = 0, i = 0; i < chart.counts.size(); ++row) {
        for (std::int32_t column = 0; column < chart.columns; ++column, ++i) {
            if (chart.counts[i] > 0) {
                (real(chart.counts[i]) < packed ? thin : thick)
                    .add(Point{real(column) + 0.5F, real(row) + 0.5F} * (square * scale));
            }
        }
    }
    thin.draw(pen, faded(paint::enemy_dot, 0.45F));
    thick.draw(pen, paint::enemy_dot);
}

/// In these three, the pen's origin is the map's corner, and `scale` is the length of a u.
void draw_enemy_dots(const Pen& pen, float scale, float marks, const link::View& view) {
    const Point size = Point{real(view.map->width()), real(view.map->height())} * scale;
    const bool charted = !view.chart.counts.empty();
    Crowd crowd(size, crowd_square);
    std::vector<Point> bosses;
    for (const link::Enemy& enemy : view.enemies) {
        if (enemy.net.phase == world::Phase::dead) {
            continue;
        }
        if (view.archetype(enemy).tier == world::Tier::boss) {
            bosses.push_back(in_u(enemy.at) * scale);
        } else if (view.enemy_count() <= max_round_dots) {
            pen.disc(in_u(enemy.at) * scale, 2.4F * marks, paint::enemy_dot);
        } else if (!charted) {
            crowd.add(in_u(enemy.at) * scale);
        }
    }
    if (charted) {
        draw_horde(pen, size, scale, view.chart);
    } else {
        crowd.draw(pen, paint::enemy_dot);
    }
    for (const Point at : bosses) {
        pen.disc(at, 5.5F * marks, paint::enemy_dot);
        if (marks > 1) {
            hud::draw_skull(pen.moved(at).scaled(3.5F * marks), paint::paper);
        }
    }
}

void draw_chart_places(const Pen& pen, float scale, float marks, const link::View& view) {
    const world::Catalogue& catalogue = *view.catalogue;
    for (std::size_t i = 0; i < std::min(catalogue.rooms.size(), view.rooms.size()); ++i) {
        if (const world::TileRect room = catalogue.rooms[i].area;
            view.rooms[i] != replica::RoomState::cleared) {
            const Box box{Point{real(room.x0), real(room.y0)} * scale,
                          Point{real(room.x1), real(room.y1)} * scale};
            pen.loop(std::array{box.min, Point{box.max.x, box.min.y}, box.max, Point{box.min.x, box.max.y}},
                     marks, paint::gold);
        }
    }
    for (const world::BuildingEntry& building : catalogue.buildings) {
        if (!building.stages.empty() && marks > 1) {
            hud::draw_house(pen.moved(in_u(building.at) * scale).scaled(3.5F * marks),
                            darker(paint::timber, 0.4F));
        }
    }
    for (std::size_t i = 0; i < std::min(catalogue.props.size(), view.prop_hits_left.size()); ++i) {
        if (const world::PropEntry& prop = catalogue.props[i];
            prop.kind == world::PropKind::node && view.prop_hits_left[i] > 0) {
            const float size = marks * (1 + 0.25F * real(index_of(prop.band)));
            pen.diamond(in_u(prop.at) * scale, Point{2.4F, 3} * size, paint::sea_glass);
        }
    }
}

void draw_chart_players(const Pen& pen, float scale, float marks, const link::View& view) {
    const auto draw = [&](const link::Player& player, float size, Colour colour) {
        const Pen mark = pen.moved(in_u(player.motion.at) * scale).scaled(size * marks);
        if (player.stance == world::Stance::down) {
            mark.disc({}, 1.5F, paint::ink);
            hud::draw_cross(mark.scaled(1.4F), paint::harm);
        } else {
            hud::draw_arrow(mark.turned(radians(player.motion.facing)), colour);
        }
    };
    for (const link::Player& player : view.players) {
        if (player.seat != view.seat) {
            draw(player, 3.5F, colour_of(player.seat));
        }
    }
    if (view.me() != nullptr) {
        draw(*view.me(), 5, paint::paper);
    }
}

} // namespace

Box Minimap::fitted(Box room, const world::TileMap& map) {
    const Point tiles{real(std::max(map.width(), 1)), real(std::max(map.height(), 1))};
    const Point size = tiles * std::min(room.size().x / tiles.x, room.size().y / tiles.y);
    return Box::sized({room.centre().x - size.x / 2, room.min.y}, size);
}

Box Minimap::draw(const Pen& pen, Box room, const link::View& view, float marks) {
    if (map_ != view.map) {
        map_ = view.map;
        rebuild_strips();
    }
    const Box area = fitted(room, *map_);
    const float scale = area.size().x / real(std::max(map_->width(), 1));
    const world::Palette& palette = view.catalogue->palette;
    const Pen corner = pen.moved(area.min);

    pen.box(area, darker(palette.water, 0.35F));
    const Pen chart = corner.scaled(scale);
    for (const Strip& strip : strips_) {
        chart.box(strip.tiles, chart_colour(strip.tile, palette));
    }
    draw_chart_places(corner, scale, marks, view);
    draw_enemy_dots(corner, scale, marks, view);
    draw_chart_players(corner, scale, marks, view);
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
