#include "client/view/scene/draw_context.hpp"
#include "client/view/scene/noise.hpp"
#include "client/view/scene/terrain.hpp"

#include <numeric>

namespace skerry::view {
namespace {

constexpr Colour paving = rgb(0xd9cfb8);
constexpr float plaza_radius = 1.45F;
/// Nothing of home is drawn when its middle is this far off the screen.
constexpr float home_radius = 24;

bool is_home(const world::TileMap& map, Point at) {
    return map.under({core::from_u(at.x), core::from_u(at.y)}) == world::Tile::home;
}

/// Returns the tiles of home that have the land to their east, which is where it docks.
std::vector<world::TileAt> dock_tiles(const world::Catalogue& catalogue) {
    const world::TileAt middle = world::tile_of(catalogue.home);
    const auto reach = static_cast<int>(home_radius);
    std::vector<world::TileAt> dock;
    for (int y = middle.y - reach; y <= middle.y + reach; ++y) {
        for (int x = middle.x; x <= middle.x + reach; ++x) {
            if (catalogue.map.at({x, y}) == world::Tile::home &&
                catalogue.map.at({x + 1, y}) == world::Tile::floor) {
                dock.push_back({x, y});
            }
        }
    }
    return dock;
}

/// Stepping stones that wind from the plaza to a place.
void draw_stepping_stones(const DrawContext& context, Point from, Point to) {
    const float span = std::min(length(to - from), home_radius);
    const Point ahead = unit(to - from);
    Random random = random_at(static_cast<int>(to.x), static_cast<int>(to.y));
    const float bow = roll(random, -0.5F, 0.5F);
    for (int step = 0; plaza_radius + 0.3F + 0.46F * real(step) < span; ++step) {
        const float gone = plaza_radius + 0.3F + 0.46F * real(step);
        const float aside = bow * std::sin(pi * gone / span) + (step % 2 == 0 ? 0.11F : -0.11F);
        const Point at = from + ahead * gone + left_of(ahead) * aside;
        const Point radii = roll_in(random, {{0.2F, 0.15F}, {0.26F, 0.19F}});
        if (is_home(context.catalogue().map, at)) {
            context.pen.ellipse(at + Point{0.01F, 0.05F}, radii, darker(paving, 0.36F));
            context.pen.ellipse(at, radii, darker(paving, roll(random, 0, 0.1F)));
        }
    }
}

/// A round pavement with a compass rose, where everyone wakes.
void draw_plaza(const Pen& pen) {
    pen.disc({0, 0.06F}, plaza_radius, darker(paving, 0.4F));
    pen.disc({}, plaza_radius, darker(paving, 0.1F));
    for (int i = 0; i < 14; ++i) {
        const Point out = polar(real(i) * full_turn / 14);
        pen.line(out * 1.05F, out * plaza_radius, 0.04F, darker(paving, 0.3F));
    }
    pen.disc({}, 1.1F, darker(paving, 0.3F));
    pen.disc({}, 1.06F, paving);
    for (const int i : {1, 3, 5, 7, 0, 2, 4, 6}) {
        const Pen point = pen.turned(real(i) * pi / 4).scaled(i % 2 == 0 ? 1 : 0.62F);
        point.triangle({}, {0.18F, -0.18F}, {0.98F, 0}, mix(paving, rgb(0x3c6c8c), 0.55F));
        point.triangle({}, {0.18F, 0.18F}, {0.98F, 0}, lighter(paving, 0.6F));
    }
}

void draw_lantern(const DrawContext& context, Point foot) {
    const Pen pen = context.pen.moved(foot);
    const float flicker = 1 + 0.08F * wave(context.seconds() * 1.7 + foot.x);
    draw_shadow(pen, {}, 0.13F);
    pen.glow({0, -0.7F}, Point{0.8F, 0.8F} * flicker, faded(rgb(0xfff0b0), 0.55F));
    pen.box({{-0.06F, -0.6F}, {0.06F, 0.03F}}, darker(paint::timber, 0.6F));
    pen.box(Box::about({0, -0.7F}, {0.13F, 0.15F}), darker(paint::timber, 0.75F));
    pen.box(Box::about({0, -0.7F}, {0.085F, 0.105F}), rgb(0xfff0b0));
    pen.triangle({-0.19F, -0.83F}, {0.19F, -0.83F}, {0, -1}, darker(paint::timber, 0.75F));
}

/// A boardwalk over the last two tiles. Its end is the edge of home, beyond which enemies can reach.
void draw_jetty(const DrawContext& context, std::span<const world::TileAt> dock) {
    for (const world::TileAt at : dock) {
        const Pen pen = context.pen.moved(square_of(at.x, at.y).min);
        pen.box({{-0.84F, 0}, {1, 1.08F}}, darker(paint::timber, 0.62F));
        for (int board = 0; board < 5; ++board) {
            Random random = random_at(at.x, board);
            const float left = -0.8F + 0.36F * real(board);
            pen.box({{left, 0}, {left + 0.32F, 1}}, darker(paint::timber, roll(random, 0, 0.16F)));
            pen.box(Box::about({left + 0.16F, 0.5F}, {0.025F, 0.025F}), darker(paint::timber, 0.5F));
        }
    }
    draw_lantern(context, square_of(dock.front().x, dock.front().y).min + Point{0.8F, 0.1F});
    draw_lantern(context, square_of(dock.back().x, dock.back().y).max - Point{0.2F, 0});
}

/// A string of flags from one building to the next.
void draw_bunting(const DrawContext& context, Point from, Point to) {
    constexpr std::array colours{rgb(0xf4ead0), rgb(0x4c9cc4), rgb(0xe8c860), rgb(0xd880a0)};
    const int flags = std::min(static_cast<int>(length(to - from) / 0.36F), 40);
    const auto along = [&](int i) {
        const float part = real(i) / real(flags);
        return between(from, to, part) + Point{0, 0.45F * std::sin(pi * part) - 0.9F};
    };
    for (int i = 0; i < flags; ++i) {
        const Point tip =
            between(along(i), along(i + 1), 0.5F) + Point{0.06F * wave(context.seconds() + 0.17 * i), 0.3F};
        context.pen.triangle(along(i), along(i + 1) + Point{0.1F, 0}, tip, colours[i % colours.size()]);
        context.pen.line(along(i), along(i + 1), 0.03F, darker(paint::timber, 0.6F));
    }
}

std::size_t purchases_owned_at(const link::View& view, std::size_t building) {
    const auto& purchases = view.catalogue->purchases;
    return static_cast<std::size_t>(std::ranges::count_if(view.board.owned, [&](world::PurchaseId id) {
        return id < purchases.size() && purchases[id].building == building;
    }));
}

void draw_building(const DrawContext& context, std::size_t index) {
    const world::BuildingEntry& building = context.catalogue().buildings[index];
    const std::uint16_t model =
        building.stages[std::min(purchases_owned_at(*context.view, index), building.stages.size() - 1)];
    const Point at = in_u(building.at);
    if (model >= context.sprites.size() || !context.camera->sees(at, context.sprites[model].reach() + 2)) {
        return;
    }
    const Sprite& sprite = context.sprites[model];
    const Box bounds = sprite.bounds();
    const Point foot = at + Point{0, bounds.max.y};
    const float risen = context.effects->building_risen(index);
    if (risen < 1) {
        for (int ray = 0; ray < 10; ++ray) {
            const Pen pen = context.pen.moved(at).turned(real(ray) * full_turn / 10 + risen);
            const Colour light = faded(rgb(0xfff4c0), 0.9F * (1 - risen * risen));
            pen.blend({}, {}, light, Point{4, 0.7F} * eased(risen), Point{4, -0.7F} * eased(risen),
                      faded(light, 0));
        }
    }
    context.pen.ellipse(foot + Point{0.12F, -0.14F}, {0.52F * bounds.size().x, 0.32F},
                        faded(paint::shadow, 0.7F));
    // What has just been bought springs up from the ground, overshoots, and settles.
    const float spring = 1 - 0.5F * std::cos(14 * risen) * std::pow(1 - risen, 4.0F);
    sprite.draw(context.pen.moved(foot).scaled(spring).moved(at - foot), {.seconds = context.seconds()},
                {paint::paper, 1 - fraction(risen, 0.25F)});
}

} // namespace

void draw_home_grounds(const DrawContext& context) {
    const world::Catalogue& catalogue = context.catalogue();
    const Point middle = in_u(catalogue.home);
    if (!is_home(catalogue.map, middle) || !context.camera->sees(middle, home_radius)) {
        return;
    }
    for (const world::BuildingEntry& building : catalogue.buildings) {
        if (!building.stages.empty()) {
            draw_stepping_stones(context, middle, in_u(building.at) + Point{0, 0.6F});
        }
    }
    if (const std::vector<world::TileAt> dock = dock_tiles(catalogue); !dock.empty()) {
        const world::TileAt gangway = dock[dock.size() / 2];
        draw_stepping_stones(context, middle, square_of(gangway.x, gangway.y).centre());
        draw_jetty(context, dock);
    }
    draw_plaza(context.pen.moved(middle));
}

void draw_buildings(const DrawContext& context) {
    const world::Catalogue& catalogue = context.catalogue();
    std::vector<std::size_t> order(catalogue.buildings.size());
    std::iota(order.begin(), order.end(), 0);
    // A building with no stages found no room on this map.
    std::erase_if(order, [&](std::size_t i) { return catalogue.buildings[i].stages.empty(); });
    const auto place = [&](std::size_t i) { return in_u(catalogue.buildings[i].at); };
    // Neighbours round the plaza are joined by bunting once both have something built.
    std::ranges::sort(order, {}, [&](std::size_t i) { return bearing(in_u(catalogue.home) - place(i)); });
    for (std::size_t i = 1; i < order.size(); ++i) {
        if (purchases_owned_at(*context.view, order[i - 1]) > 0 &&
            purchases_owned_at(*context.view, order[i]) > 0) {
            draw_bunting(context, place(order[i - 1]), place(order[i]));
        }
    }
    std::ranges::sort(order, {}, [&](std::size_t i) { return std::pair(place(i).y, i); });
    for (const std::size_t index : order) {
        draw_building(context, index);
    }
}

} // namespace skerry::view
