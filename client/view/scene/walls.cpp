#include "client/view/scene/noise.hpp"
#include "client/view/scene/terrain.hpp"

namespace skerry::view {
namespace {

/// Walls are drawn a layer at a time, so that neighbouring tiles merge into one mass.
enum class WallLayer : std::uint8_t { shadow, rim, face, top };

/// How much of a tile, from its bottom edge, shows the wall's side and not its top.
constexpr float face_height = 0.4F;

/// The outline of a tile of rock, with the corners that stand free cut off and the open sides made uneven.
Polygon crag_outline(const TileView& tiles, int x, int y) {
    constexpr std::array<world::TileAt, 4> sides{{{0, -1}, {1, 0}, {0, 1}, {-1, 0}}};
    Random random = random_at(x, y, 2);
    Polygon edge;
    edge.reserve(12);
    for (std::size_t i = 0; i < sides.size(); ++i) {
        const world::TileAt side = sides[i];
        const world::TileAt next = sides[(i + 1) % sides.size()];
        const Point out{real(side.x), real(side.y)};
        const Point onward{real(next.x), real(next.y)};
        const bool open = !tiles.is_wall(x + side.x, y + side.y);
        if (open) {
            const float bulge = roll(random, 0.42F, 0.56F);
            edge.push_back(out * bulge + onward * roll(random, -0.15F, 0.15F));
        }
        if (open && !tiles.is_wall(x + next.x, y + next.y)) {
            edge.push_back(out * 0.5F + onward * roll(random, 0.22F, 0.34F));
            edge.push_back(onward * 0.5F + out * roll(random, 0.22F, 0.34F));
        } else {
            edge.push_back((out + onward) * 0.5F);
        }
    }
    return edge;
}

/// What lies on a crag, and hangs down its face, tells the grounds apart.
void dress_crag(const Pen& pen, world::Ground ground, Random& random, bool faced, Colour top) {
    const Point at = roll_in(random, {{-0.2F, -0.25F}, {0.2F, -0.1F}});
    const bool marked = random.below(3) == 0;
    if (ground == world::Ground::grass && marked) {
        const Colour moss = mix(top, rgb(0x6a9c4c), 0.65F);
        pen.ellipse(at, {0.22F, 0.12F}, moss);
        pen.ellipse(at + Point{0.13F, 0.08F}, {0.14F, 0.09F}, moss);
    } else if (ground == world::Ground::ash && faced) {
        pen.path({{at.x, 0.14F}, {at.x + 0.06F, 0.28F}, {at.x - 0.02F, 0.42F}}, 0.04F,
                 marked ? rgb(0xa84828) : darker(top, 0.7F));
    } else if (ground == world::Ground::snow && faced) {
        for (const float along : {-0.2F, 0.02F, 0.2F}) {
            pen.triangle({along - 0.08F, 0.02F}, {along + 0.08F, 0.02F}, {along, roll(random, 0.22F, 0.42F)},
                         top);
        }
    } else if (ground == world::Ground::sand && faced) {
        pen.box(Box::about({at.x / 2, 0.22F}, {0.3F, 0.02F}), darker(top, 0.18F));
        pen.box(Box::about({-at.x / 2, 0.34F}, {0.2F, 0.02F}), darker(top, 0.55F));
    }
}

void draw_crag(const TileView& tiles, world::TileAt at, WallLayer layer, world::Ground ground, Colour rock) {
    const Pen pen = tiles.pen.moved(square_of(at.x, at.y).centre());
    const bool faced = !tiles.is_wall(at.x, at.y + 1);
    Polygon edge = crag_outline(tiles, at.x, at.y);
    const bool buried = edge.size() == 4;
    if (layer == WallLayer::shadow && !buried) {
        pen.moved({0.14F, 0.18F}).fan({}, edge, paint::shadow);
    } else if (layer == WallLayer::rim && !buried) {
        pen.loop(edge, 0.13F, darker(rock, 0.68F));
    } else if (layer == WallLayer::face && faced) {
        for (std::size_t i = 0; i < edge.size(); ++i) {
            const Point next = edge[(i + 1) % edge.size()];
            pen.triangle({0, -0.2F}, edge[i], next, darker(rock, 0.3F + 0.16F * (edge[i].x + next.x)));
        }
    } else if (layer == WallLayer::top) {
        Random random = random_at(at.x, at.y, 3);
        const Colour top =
            ground == world::Ground::snow ? mix(rock, rgb(0xf4faff), 0.85F) : lighter(rock, 0.14F);
        for (Point& corner : edge) {
            corner.y -= faced ? face_height * fraction(corner.y + 0.3F, 0.8F) : 0;
        }
        const Point peak = roll_in(random, {{-0.22F, -0.3F}, {0.22F, faced ? -0.1F : 0.25F}});
        for (std::size_t i = 0; i < edge.size(); ++i) {
            const Point next = edge[(i + 1) % edge.size()];
            const float lit =
                dot(unit(edge[i] + next - peak * 2), {-0.6F, -0.8F}) * roll(random, 0.02F, 0.1F);
            pen.triangle(peak, edge[i], next, lit > 0 ? lighter(top, lit) : darker(top, -lit));
        }
        dress_crag(pen, ground, random, faced, top);
    }
}

void draw_clump(const Pen& pen, Point clump, float radius, Colour colour, bool reef) {
    pen.disc(clump, radius, darker(colour, 0.3F));
    pen.disc(clump - Point{0.03F, 0.07F}, radius - 0.08F, colour);
    pen.diamond(clump - Point{0.1F, 0.13F}, {0.09F, 0.06F},
                reef ? darker(colour, 0.35F) : lighter(colour, 0.16F));
    pen.diamond(clump + Point{0.1F, -0.03F}, {0.06F, 0.045F},
                reef ? darker(colour, 0.35F) : lighter(colour, 0.1F));
}

/// A thicket or a reef, made of round clumps.
void draw_growth(const TileView& tiles, world::TileAt at, WallLayer layer) {
    const bool reef = tiles.ground == world::Ground::coral;
    const Pen pen = tiles.pen.moved(square_of(at.x, at.y).centre());
    const Colour base = reef ? tiles.palette.wall : mix(tiles.palette.wall, rgb(0x24502c), 0.3F);
    Random random = random_at(at.x, at.y, 2);
    const bool buried = tiles.is_wall(at.x - 1, at.y) && tiles.is_wall(at.x + 1, at.y) &&
                        tiles.is_wall(at.x, at.y - 1) && tiles.is_wall(at.x, at.y + 1);
    if (layer == WallLayer::shadow && !buried) {
        pen.box(Box::about({0.1F, 0.2F}, {0.5F, 0.5F}), paint::shadow);
    }
    if (layer == WallLayer::rim) {
        pen.box(Box::about({}, {0.5F, 0.5F}), darker(base, 0.62F));
    }
    // Deep in the mass one large clump stands for three.
    constexpr std::array<Point, 3> middles{{{-0.2F, -0.22F}, {0.25F, -0.12F}, {-0.02F, 0.22F}}};
    for (const Point middle : std::span(middles).last(buried ? 1 : 3)) {
        const Point clump =
            middle + roll_in(random, Box{{-0.07F, -0.07F}, {0.07F, 0.07F}}.grown(buried ? 0.2F : 0));
        const float radius = roll(random, 0.33F, 0.43F) * (buried ? 1.9F : 1);
        const Colour colour =
            mix(base, reef ? rgb(0xf0a8c8) : rgb(0x88a848), roll(random, 0.03F, buried ? 0.16F : 0.3F));
        if (layer == WallLayer::rim && !buried) {
            pen.disc(clump, radius + 0.06F, darker(base, 0.68F));
        } else if (layer == WallLayer::top) {
            draw_clump(pen, clump, radius, colour, reef);
        }
    }
}

void draw_courses(const Pen& pen, Random& random, float depth, Colour top) {
    const Colour mortar = darker(top, 0.22F);
    const Point slab = roll_in(random, {{0.1F, 0.08F}, {0.5F, 0.2F}});
    pen.box({{0, 0.48F}, {1, 0.51F}}, mortar);
    pen.box({{0.3F, 0}, {0.33F, 0.5F}}, mortar);
    pen.box({{0.78F, 0.5F}, {0.81F, depth}}, mortar);
    pen.box(Box::sized(slab, {roll(random, 0.15F, 0.35F), 0.12F}), lighter(top, 0.06F));
}

void draw_timbers(const Pen& pen, Random& random, float depth, Colour top) {
    for (const float left : {0.0F, 1.0F / 3, 2.0F / 3}) {
        pen.box({{left, 0}, {left + 0.34F, depth}}, darker(top, roll(random, 0, 0.14F)));
        pen.box({{left, 0}, {left + 0.035F, 1}}, darker(top, 0.5F));
    }
    pen.box({{0, 0.22F}, {1, 0.32F}}, darker(top, 0.42F));
    pen.box(Box::about({0.52F, 0.27F}, {0.03F, 0.03F}), lighter(top, 0.35F));
}

/// Masonry or timber, which is square.
void draw_built_wall(const TileView& tiles, world::TileAt at, WallLayer layer) {
    const Pen pen = tiles.pen.moved(square_of(at.x, at.y).min);
    const Colour wall = tiles.palette.wall;
    const bool faced = !tiles.is_wall(at.x, at.y + 1);
    const float depth = faced ? 1 - face_height : 1;
    if (layer == WallLayer::shadow && (faced || !tiles.is_wall(at.x + 1, at.y))) {
        pen.box(Box::sized({0.14F, 0.22F}, {1, 1}), paint::shadow);
    } else if (layer == WallLayer::rim) {
        pen.box(Box{{}, {1, 1}}.grown(0.045F), darker(wall, 0.68F));
    } else if (layer == WallLayer::face && faced) {
        const Colour face = darker(wall, 0.25F);
        pen.box({{0, depth}, {1, 1}}, face);
        pen.box({{0, 0.78F}, {1, 0.81F}}, darker(face, 0.35F));
        pen.box({{0.24F, depth}, {0.27F, 0.78F}}, darker(face, 0.35F));
        pen.box({{0.72F, 0.81F}, {0.75F, 1}}, darker(face, 0.35F));
    } else if (layer == WallLayer::top) {
        Random random = random_at(at.x, at.y, 3);
        const Colour top = lighter(wall, roll(random, 0.08F, 0.13F));
        pen.box({{}, {1, depth}}, top);
        (tiles.ground == world::Ground::planks ? draw_timbers : draw_courses)(pen, random, depth, top);
        if (faced) {
            pen.box({{0, depth - 0.06F}, {1, depth}}, lighter(top, 0.24F));
        }
        if (!tiles.is_wall(at.x, at.y - 1)) {
            pen.box({{}, {1, 0.05F}}, lighter(top, 0.24F));
        }
    }
}

void draw_wall(const TileView& tiles, world::TileAt at, WallLayer layer) {
    using enum world::Ground;
    if (tiles.at_home(at.x, at.y)) {
        draw_crag(tiles, at, layer, grass, rgb(0x7c7c84));
    } else if (tiles.ground == marsh || tiles.ground == coral) {
        draw_growth(tiles, at, layer);
    } else if (tiles.ground == flagstones || tiles.ground == planks) {
        draw_built_wall(tiles, at, layer);
    } else {
        draw_crag(tiles, at, layer, tiles.ground, tiles.palette.wall);
    }
}

void draw_palm(const Pen& pen, float sway) {
    constexpr Colour frond = rgb(0x3f9a58);
    const Point crown{0.22F + 0.05F * sway, -0.95F};
    pen.path({{}, {0.04F, -0.5F}, crown}, 0.24F, darker(paint::timber, 0.7F));
    pen.path({{}, {0.04F, -0.5F}, crown}, 0.15F, darker(paint::timber, 0.12F));
    for (const float grow : {0.05F, 0.0F}) {
        for (int i = 0; i < 7; ++i) {
            const Pen leaf = pen.moved(crown).scaled({1, 0.8F}).turned(0.9F * real(i) + 0.06F * sway);
            const Point tip{0.95F + 2 * grow, 0.12F};
            leaf.triangle({-grow, 0}, {0.5F, -0.2F - grow}, tip,
                          grow > 0 ? darker(frond, 0.7F) : lighter(frond, 0.12F));
            leaf.triangle({-grow, 0}, {0.42F, 0.17F + grow}, tip, darker(frond, grow > 0 ? 0.7F : 0.14F));
        }
    }
    pen.disc(crown, 0.1F, darker(paint::timber, 0.45F));
}

void draw_gate(const TileView& tiles, int x, int y) {
    const auto holds_gate = [&](int at_x) {
        return tiles.tile(at_x, y) != world::Tile::floor && tiles.tile(at_x, y) != world::Tile::home;
    };
    const bool across = holds_gate(x - 1) && holds_gate(x + 1);
    const Pen pen = tiles.pen.moved(square_of(x, y).centre());
    const auto box = [&](Point centre, Point half, Colour colour) {
        pen.box(across ? Box::about(centre, half) : Box::about({centre.y, centre.x}, {half.y, half.x}),
                colour);
    };
    // A gate is iron and never red, because red stripes mean an attack.
    const bool shut = tiles.tile(x, y) == world::Tile::closed_gate;
    const Colour iron = rgb(0x9aa4b4);
    box({}, {0.5F, shut ? 0.5F : 0.2F}, shut ? darker(iron, 0.85F) : darker(tiles.palette.floor, 0.22F));
    for (const float along : {-0.33F, 0.0F, 0.33F}) {
        box({along, 0}, {0.09F, shut ? 0.5F : 0.09F}, darker(iron, 0.7F));
        box({along, 0}, {0.05F, shut ? 0.46F : 0.0F}, iron);
    }
    for (const float along : {-0.22F, 0.22F}) {
        box({0, along}, {shut ? 0.5F : 0, 0.05F}, darker(iron, 0.25F));
    }
}

} // namespace

void draw_walls_and_gates(const TileView& tiles, double seconds) {
    std::vector<world::TileAt> walls;
    tiles.each([&](int x, int y) {
        const world::Tile tile = tiles.tile(x, y);
        if (tile == world::Tile::wall) {
            walls.push_back({x, y});
        } else if (tile == world::Tile::open_gate || tile == world::Tile::closed_gate) {
            draw_gate(tiles, x, y);
        }
    });
    for (const WallLayer layer : {WallLayer::shadow, WallLayer::rim, WallLayer::face, WallLayer::top}) {
        for (const world::TileAt at : walls) {
            draw_wall(tiles, at, layer);
        }
    }
    for (const world::TileAt at : walls) {
        if (tiles.at_home(at.x, at.y) && !tiles.is_wall(at.x, at.y - 1)) {
            draw_palm(tiles.pen.moved(square_of(at.x, at.y).centre() - Point{0, 0.15F})
                          .scaled({at.x % 2 == 0 ? -1.0F : 1.0F, 1}),
                      wave(seconds / 3.4 + 0.3 * at.x));
        }
    }
}

} // namespace skerry::view
