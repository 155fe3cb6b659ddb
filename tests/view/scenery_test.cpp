#include "tests/view/scene_fixture.hpp"

#include <doctest/doctest.h>

namespace skerry::test {
namespace {

/// Whether each picture differs from every other in more than that many pixels.
bool all_unlike(const std::vector<view::Image>& images, int pixels) {
    for (std::size_t i = 0; i < images.size(); ++i) {
        for (std::size_t j = 0; j < i; ++j) {
            if (pixels_that_differ(images[i], images[j]) <= pixels) {
                return false;
            }
        }
    }
    return true;
}

view::Image part_of(const view::Image& image, view::Point corner, int side) {
    view::Image part{side, side, {}};
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            part.pixels.push_back(image.at(corner + view::Point{view::real(x), view::real(y)}));
        }
    }
    return part;
}

TEST_CASE_FIXTURE(SceneFixture, "each ground has a floor and walls of its own, in one palette") {
    catalogue.map.fill({10, 10, 14, 13}, world::Tile::wall);
    std::vector<view::Image> floors;
    std::vector<view::Image> walls;
    for (std::size_t ground = 0; ground < count_of<world::Ground>; ++ground) {
        catalogue.ground = static_cast<world::Ground>(ground);
        const view::Image image = render();
        floors.push_back(part_of(image, scene.camera().to_pixels({24, 12}), 100));
        walls.push_back(part_of(image, scene.camera().to_pixels({10.5F, 10.3F}), 56));
    }
    CHECK(all_unlike(floors, 500));
    CHECK(all_unlike(walls, 15));
}

TEST_CASE_FIXTURE(SceneFixture, "each weather is seen, and none is drawn over a body") {
    add_enemy(at_u(9, 9));
    const view::Image clear = render();
    for (std::size_t weather = 1; weather < count_of<world::Weather>; ++weather) {
        catalogue.weather = static_cast<world::Weather>(weather);
        INFO(std::string(name_of(catalogue.weather)));
        const view::Image image = render();
        CHECK(pixels_that_differ(image, clear) > 100);
        CHECK(pixels_of(image, body_colour) == pixels_of(clear, body_colour));
    }
}

TEST_CASE_FIXTURE(SceneFixture, "the open sea and the shore both move") {
    catalogue.map.fill({0, 0, 16, 30}, world::Tile::water);
    const view::Image before = render();
    view.tick += 30;
    const view::Image after = render();
    for (const view::Point corner : {view::Point{7, 8}, view::Point{14.5F, 10}}) {
        const view::Point pixel = scene.camera().to_pixels(corner);
        const int side = corner.x < 10 ? 130 : 30;
        CHECK(pixels_that_differ(part_of(before, pixel, side), part_of(after, pixel, side)) > 20);
    }
}

TEST_CASE_FIXTURE(SceneFixture, "scenery is drawn from its model, under any body") {
    catalogue.scenery = {{.at = at_u(12, 12), .model = 1}};
    CHECK(colour_at(render(), at_u(12, 12)) != body_colour);
    CHECK(pixels_of(render(), box_colour) > 50);
    add_enemy(at_u(12, 12));
    CHECK(pixels_of(render(), box_colour) == 0);
}

TEST_CASE_FIXTURE(SceneFixture,
                  "a building stands at the stage that its purchases give, and a purchase is celebrated") {
    catalogue.buildings = {{.at = at_u(12, 12), .stages = {1, 0}}, {.at = at_u(28, 12)}};
    catalogue.purchases = {{.name = "Spear"}, {.name = "Scythe"}, {.name = "Elsewhere", .building = 1}};
    view.board.owned = {2};
    CHECK(pixels_of(render(), box_colour) > 50);
    view.board.owned = {0};
    const view::Image built = render();
    CHECK(colour_at(built, at_u(12, 12)) == body_colour);

    view.board.owned = {0, 1};
    view.events = {{.type = world::EventType::bought, .detail = 1}};
    render();
    CHECK(pixels_that_differ(render(), built) > 300);
    CHECK(has_label("Scythe"));
    scene.update(view, window.pixels(), 1, 3);
    CHECK(pixels_that_differ(render(), built) == 0);
}

TEST_CASE_FIXTURE(SceneFixture, "no bunting is strung to a building that found no room") {
    catalogue.buildings = {{.at = at_u(12, 12), .stages = {0}}, {.at = at_u(28, 12)}};
    catalogue.purchases = {{.name = "Spear"}, {.name = "Elsewhere", .building = 1}};
    view.board.owned = {0};
    const view::Image alone = render();
    view.board.owned = {0, 1};
    CHECK(pixels_that_differ(render(), alone) == 0);
}

} // namespace
} // namespace skerry::test
