#include "client/view/scene/noise.hpp"
#include "client/view/scene/terrain.hpp"

// Everything here is low in contrast, so that the floor never competes with a fight.

namespace skerry::view {
namespace {

/// One tile of floor, about to be decorated.
struct FloorTile {
    const TileView* tiles;
    world::TileAt at;
    Pen corner; ///< Its origin is the tile's top left corner.
    Pen spot;   ///< Its origin is a random place well inside the tile.
    Random random;
    int kind;   ///< From 0 to 47, at random.
    float sway; ///< How far the wind bends things here, from -1 to 1.
    Colour floor;
};

void draw_tuft(const Pen& pen, float sway, Colour colour) {
    const float bend = 0.05F * sway;
    pen.triangle({-0.11F, 0}, {-0.02F, 0}, {bend - 0.16F, -0.17F}, colour);
    pen.triangle({-0.045F, 0}, {0.045F, 0}, {1.4F * bend, -0.27F}, colour);
    pen.triangle({0.02F, 0}, {0.11F, 0}, {bend + 0.17F, -0.16F}, colour);
}

void draw_pebble(const Pen& pen, Colour floor, Colour stone) {
    pen.ellipse({0.02F, 0.035F}, {0.14F, 0.085F}, darker(floor, 0.22F));
    pen.ellipse({}, {0.12F, 0.08F}, mix(floor, lighter(stone, 0.4F), 0.6F));
}

void draw_flowers(const Pen& pen, float sway, Colour floor, Colour petal) {
    for (const Point at : {Point{}, Point{0.19F, 0.1F}, Point{-0.1F, 0.17F}}) {
        const Point head = at + Point{0.025F * sway, -0.09F};
        pen.line(at, head, 0.03F, darker(floor, 0.22F));
        pen.disc(head, 0.055F, mix(floor, petal, 0.75F));
    }
}

void draw_shell(const Pen& pen, Colour floor) {
    pen.disc({0.01F, 0.08F}, 0.15F, darker(floor, 0.16F), {-2.7F, -0.45F});
    pen.disc({0, 0.05F}, 0.14F, mix(floor, rgb(0xfff0ec), 0.75F), {-2.7F, -0.45F});
}

void draw_starfish(const Pen& pen, Colour colour) {
    for (int arm = 0; arm < 5; ++arm) {
        pen.turned(0.3F + real(arm) * full_turn / 5).triangle({0, -0.06F}, {0.19F, 0}, {0, 0.06F}, colour);
    }
}

void draw_crack(const Pen& pen, Random& random, float width, Colour colour) {
    const Pen turned = pen.turned(roll(random, 0, pi));
    turned.path({{-0.27F, 0}, {-0.1F, 0.08F}, {0.04F, -0.05F}, {0.26F, 0.04F}}, width, colour);
    turned.line({0.04F, -0.05F}, {0.09F, -0.2F}, width, colour);
}

void decorate_grass(FloorTile& tile) {
    if (tile.kind < 15) {
        draw_tuft(tile.spot, tile.sway,
                  tile.kind < 10 ? darker(tile.floor, 0.2F) : lighter(tile.floor, 0.18F));
    } else if (tile.kind < 18) {
        draw_flowers(tile.spot, tile.sway, tile.floor, tile.kind == 15 ? rgb(0xd0c8ff) : paint::paper);
    } else if (tile.kind < 20) {
        draw_pebble(tile.spot, tile.floor, tile.tiles->palette.wall);
    }
}

void decorate_marsh(FloorTile& tile) {
    const Pen& pen = tile.spot;
    if (tile.kind < 7 || (tile.kind < 26 && tile.tiles->on_coast(tile.at.x, tile.at.y))) {
        for (const Point reed : {Point{-0.12F, -0.42F}, Point{0.02F, -0.6F}, Point{0.14F, -0.36F}}) {
            const Point tip{1.5F * reed.x + 0.07F * tile.sway, reed.y};
            pen.triangle({reed.x / 2 - 0.035F, 0}, {reed.x / 2 + 0.035F, 0}, tip, lighter(tile.floor, 0.2F));
            pen.ellipse(tip * 0.9F, {0.035F, 0.085F}, mix(tile.floor, rgb(0x4a2c1c), 0.7F));
        }
    } else if (tile.kind < 12) {
        const Colour puddle = mix(tile.floor, tile.tiles->palette.water, 0.55F);
        pen.ellipse({}, {0.3F, 0.15F}, puddle);
        pen.ellipse({0.16F, 0.09F}, {0.2F, 0.11F}, puddle);
        pen.box(Box::about({0.04F * tile.sway, -0.02F}, {0.11F, 0.018F}), lighter(puddle, 0.25F));
    } else if (tile.kind < 14) {
        pen.box({{-0.025F, -0.08F}, {0.025F, 0.04F}}, lighter(tile.floor, 0.45F));
        pen.disc({0, -0.06F}, 0.11F, mix(tile.floor, rgb(0xc8a8c0), 0.6F), {-pi, 0});
    } else if (tile.kind < 22) {
        draw_tuft(pen, tile.sway, darker(tile.floor, 0.28F));
    }
}

/// Slabs are two tiles long, and laid in a running bond. Some are broken into four.
void decorate_flagstones(FloorTile& tile) {
    const Pen& pen = tile.corner;
    const Colour joint = darker(tile.floor, 0.24F);
    const Colour bevel = lighter(tile.floor, 0.09F);
    const auto [x, y] = tile.at;
    if (tile.tiles->is_land(x, y - 1)) {
        pen.box({{}, {1, 0.045F}}, joint);
        pen.box({{0, 0.045F}, {1, 0.085F}}, bevel);
    }
    if (((x + y) % 2 == 0 || tile.kind < 9) && tile.tiles->is_land(x - 1, y)) {
        pen.box({{}, {0.045F, 1}}, joint);
    }
    if (tile.kind < 6) {
        pen.box({{0, 0.5F}, {1, 0.54F}}, joint);
        pen.box({{0.5F, 0}, {0.54F, 1}}, joint);
    } else if (tile.kind < 13) {
        draw_crack(tile.spot, tile.random, 0.035F, joint);
    } else if (tile.kind < 18) {
        draw_tuft(pen.moved({0.5F, 0.06F}).scaled(0.8F), tile.sway, mix(tile.floor, rgb(0x4c8048), 0.6F));
    }
}

void decorate_sand(FloorTile& tile) {
    if (tile.kind < 17) {
        for (const Point at : {Point{}, Point{0.12F, 0.15F}}) {
            tile.spot.moved(at).path({{-0.3F, 0.02F}, {-0.12F, -0.04F}, {0.06F, 0.02F}, {0.22F, -0.02F}},
                                     0.04F,
                                     tile.kind < 11 ? darker(tile.floor, 0.11F) : lighter(tile.floor, 0.3F));
        }
    } else if (tile.kind < 19) {
        draw_shell(tile.spot, tile.floor);
    } else if (tile.kind == 19) {
        draw_starfish(tile.spot, mix(tile.floor, rgb(0xb8607c), 0.55F));
    } else if (tile.kind == 20) {
        draw_pebble(tile.spot, tile.floor, tile.tiles->palette.wall);
    }
}

void decorate_ash(FloorTile& tile) {
    if (tile.kind < 4) {
        Random same = tile.random;
        draw_crack(tile.spot, same, 0.1F, darker(tile.floor, 0.5F));
        draw_crack(tile.spot, tile.random, 0.035F, mix(tile.floor, rgb(0xc85a30), 0.5F + 0.2F * tile.sway));
    } else if (tile.kind < 14) {
        draw_crack(tile.spot, tile.random, 0.045F, darker(tile.floor, 0.38F));
    } else if (tile.kind < 21) {
        tile.spot.diamond({}, {0.1F, 0.07F}, darker(tile.floor, 0.45F));
        tile.spot.diamond({0.18F, 0.1F}, {0.06F, 0.045F}, lighter(tile.floor, 0.16F));
    }
}

void decorate_snow(FloorTile& tile) {
    const Colour shade = mix(tile.floor, rgb(0x5878b0), 0.24F);
    if (tile.kind < 7) {
        tile.spot.ellipse({0.03F, 0.05F}, {0.32F, 0.13F}, shade);
        tile.spot.ellipse({}, {0.3F, 0.13F}, mix(tile.floor, {}, 0.5F));
    } else if (tile.kind < 10) {
        for (const Point print : {Point{-0.2F, 0.1F}, Point{-0.02F, -0.02F}, Point{0.2F, 0}}) {
            tile.spot.ellipse(print, {0.055F, 0.04F}, shade);
        }
    } else if (tile.kind < 13) {
        draw_tuft(tile.spot, tile.sway, mix(tile.floor, rgb(0x605848), 0.45F));
    } else if (tile.kind < 22) {
        tile.spot.star({}, 0.13F * std::max(tile.kind % 2 == 0 ? tile.sway : -tile.sway, 0.0F), {});
    }
}

/// Two boards to a tile, each three tiles long.
void decorate_planks(FloorTile& tile) {
    const Pen& pen = tile.corner;
    const Colour gap = darker(tile.floor, 0.36F);
    const float left = tile.tiles->is_land(tile.at.x - 1, tile.at.y) ? 0 : 0.2F;
    const float right = tile.tiles->is_land(tile.at.x + 1, tile.at.y) ? 1 : 0.8F;
    for (const int half : {0, 1}) {
        const int row = 2 * tile.at.y + half;
        const int along = tile.at.x + random_at(0, row).below(3);
        Random board = random_at(along / 3, row);
        const Colour wood = mix(darker(tile.floor, 0.1F), lighter(tile.floor, 0.07F), roll(board, 0, 1));
        const float top = 0.5F * real(half);
        pen.box({{left, top}, {right, top + 0.5F}}, wood);
        pen.box({{left, top}, {right, top + 0.04F}}, gap);
        if (along % 3 == 0 && left == 0) {
            pen.box({{0, top}, {0.04F, top + 0.5F}}, gap);
            pen.box(Box::about({0.14F, top + 0.16F}, {0.025F, 0.025F}), gap);
            pen.box(Box::about({0.14F, top + 0.38F}, {0.025F, 0.025F}), gap);
        } else if (tile.kind % 4 == half) {
            pen.box(Box::about({0.5F, top + roll(tile.random, 0.15F, 0.4F)}, {0.28F, 0.013F}),
                    darker(wood, 0.13F));
        }
    }
}

void decorate_coral(FloorTile& tile) {
    constexpr std::array hues{rgb(0xd880b0), rgb(0x58c8c0), rgb(0xa890e0)};
    const Colour colour = mix(tile.floor, hues[tile.kind % hues.size()], 0.55F);
    const Pen& pen = tile.spot;
    if (tile.kind < 6) {
        for (const float lean : {-0.7F, 0.0F, 0.7F}) {
            const Pen branch = pen.turned(lean + 0.1F * tile.sway);
            branch.line({}, {0, -0.3F}, 0.055F, colour);
            branch.disc({0, -0.3F}, 0.055F, lighter(colour, 0.25F));
        }
    } else if (tile.kind < 13) {
        for (const Point at : {Point{}, Point{0.19F, 0.09F}, Point{0.02F, 0.2F}}) {
            pen.disc(at, 0.09F, lighter(colour, 0.1F));
            pen.disc(at, 0.045F, darker(colour, 0.22F));
        }
    } else if (tile.kind < 15) {
        draw_starfish(pen, colour);
    } else if (tile.kind < 17) {
        draw_shell(pen, tile.floor);
    }
}

void decorate_home(FloorTile& tile) {
    const TileView& tiles = *tile.tiles;
    const auto [x, y] = tile.at;
    const auto is_shore = [&](int dx, int dy) { return !tiles.at_home(x + dx, y + dy); };
    tile.floor = tiles.palette.home;
    if (tiles.on_coast(x, y)) {
        decorate_sand(tile);
    } else if (!is_shore(2, 0) && !is_shore(-2, 0) && !is_shore(0, 2) && !is_shore(0, -2) && tile.kind < 24) {
        tile.floor = mix(rgb(0x7fb45c), tiles.palette.home, 0.2F);
        tile.kind = tile.kind < 18 ? tile.kind : tile.kind - 7;
        decorate_grass(tile);
    }
}

} // namespace

void draw_floor_details(const TileView& tiles, double seconds) {
    // These are in the order of the Ground enum.
    constexpr std::array decorators{decorate_grass, decorate_marsh, decorate_flagstones, decorate_sand,
                                    decorate_ash,   decorate_snow,  decorate_planks,     decorate_coral};
    static_assert(decorators.size() == count_of<world::Ground>);
    tiles.each([&](int x, int y) {
        const world::Tile here = tiles.tile(x, y);
        if (here == world::Tile::water || here == world::Tile::wall) {
            return;
        }
        Random random = random_at(x, y);
        const int kind = random.below(48);
        const Pen corner = tiles.pen.moved(square_of(x, y).min);
        const Pen spot = corner.moved(roll_in(random, {{0.3F, 0.35F}, {0.65F, 0.7F}}));
        const float sway = wave(seconds / 2.6 - 0.09 * x - 0.05 * y);
        FloorTile tile{&tiles, {x, y}, corner, spot, random, kind, sway, tiles.palette.floor};
        if (here == world::Tile::home) {
            decorate_home(tile);
        } else {
            decorators[index_of(tiles.ground) % decorators.size()](tile);
        }
    });
}

} // namespace skerry::view
