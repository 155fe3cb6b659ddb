#include "tests/view/scene_fixture.hpp"

#include <doctest/doctest.h>

namespace skerry::test {
namespace {

using world::ShapeKind;

replica::Telegraph warning_of(world::Shape shape, int ticks_gone = 0) {
    return {.shape = shape,
            .starts = {1000 - ticks_gone},
            .hits = {1030 - ticks_gone},
            .ends = {1035 - ticks_gone}};
}

/// Whether combat gives one answer for a place and for all that is within a few pixels of it.
bool clear_of_edge(const world::Shape& shape, Vec2 place) {
    return std::ranges::all_of(
        std::array<Vec2, 4>{{{150, 150}, {-150, 150}, {150, -150}, {-150, -150}}},
        [&](Vec2 by) { return covers(shape, place + by, 0) == covers(shape, place, 0); });
}

TEST_CASE("a telegraph is drawn exactly where combat would hit") {
    const Vec2 origin = at_u(13, 15);
    const auto degrees = Angle::from_degrees;
    SceneFixture fixture;
    const view::Image bare = fixture.render();
    for (const world::Shape& shape : std::to_array<world::Shape>({
             {.origin = origin, .reach = 2500},
             {ShapeKind::arc, origin, degrees(30), 3000, 800, degrees(45)},
             {ShapeKind::arc, origin, degrees(200), 2500, 400, degrees(140)},
             {ShapeKind::arc, origin, degrees(290), 1200, 400, degrees(60), 3000},
             {.origin = origin, .facing = degrees(120), .reach = 600, .travel = 4500},
         })) {
        fixture.view.telegraphs = {warning_of(shape, 12)};
        fixture.view.telegraphs[0].interruptible = shape.body == 800;
        const view::Image image = fixture.render();
        int inside = 0;
        int wrong = 0;
        for (int i = 0; i < 36 * 36; ++i) {
            const Vec2 place = origin + Vec2{i % 36 * 300 - 5400, i / 36 * 300 - 5400};
            const bool painted = fixture.colour_at(image, place) != fixture.colour_at(bare, place);
            inside += static_cast<int>(painted);
            // Standing inside an attacker is never safe, and its body marks that part.
            const bool under_attacker = edge_distance(origin, shape.body, place) == 0;
            wrong += static_cast<int>(painted != covers(shape, place, 0) && clear_of_edge(shape, place) &&
                                      !under_attacker);
        }
        CHECK(inside > 40);
        CHECK(wrong == 0);
    }
}

TEST_CASE("a telegraph fills from its origin as its time runs out") {
    SceneFixture fixture;
    const view::Image bare = fixture.render();
    for (const world::Shape& shape : {world::Shape{.origin = at_u(10, 10), .reach = 4000},
                                      world::Shape{.origin = at_u(10, 10), .reach = 500, .travel = 3500}}) {
        const auto filled = [&](int ticks_gone, double x) {
            fixture.view.telegraphs = {warning_of(shape, ticks_gone)};
            return difference(fixture.colour_at(fixture.render(), at_u(x, 10.2)),
                              fixture.colour_at(bare, at_u(x, 10.2))) > 60;
        };
        CHECK_FALSE(filled(1, 11));
        CHECK(filled(15, 11));
        CHECK_FALSE(filled(15, 13));
        CHECK(filled(28, 13));
    }
}

TEST_CASE("an uninterruptible telegraph differs by pattern as well as by colour") {
    SceneFixture fixture;
    fixture.view.telegraphs = {warning_of({.origin = at_u(12, 15), .reach = 4000}, 29)};
    // Changes of brightness alone, which need no colour vision.
    const auto edges_along_a_line = [&](const view::Image& image) {
        const auto brightness = [&](int step) {
            const view::Colour colour = fixture.colour_at(image, at_u(9 + step * 0.05, 15.6));
            return (3 * colour.r + 6 * colour.g + colour.b) / 10;
        };
        int edges = 0;
        for (int step = 0; step < 120; ++step) {
            edges += static_cast<int>(std::abs(brightness(step) - brightness(step + 1)) > 20);
        }
        return edges;
    };
    const view::Image plain = fixture.render();
    fixture.view.telegraphs[0].interruptible = false;
    const view::Image striped = fixture.render();

    CHECK(edges_along_a_line(plain) <= 2);
    CHECK(edges_along_a_line(striped) >= 14);
    CHECK(difference(fixture.colour_at(plain, at_u(12, 16)), fixture.colour_at(striped, at_u(12, 16))) > 50);
}

TEST_CASE("a telegraph is not drawn over a wall, and a shot's line goes once it is fired") {
    SceneFixture fixture;
    fixture.catalogue.map.set({13, 15}, world::Tile::wall);
    const view::Image bare = fixture.render();
    fixture.view.telegraphs = {warning_of({.origin = at_u(12, 15), .reach = 3000}, 20)};
    CHECK(fixture.colour_at(fixture.render(), at_u(13.5, 15.3)) == fixture.colour_at(bare, at_u(13.5, 15.3)));

    fixture.view.telegraphs[0].shot = true;
    CHECK(pixels_that_differ(fixture.render(), bare) > 1000);
    fixture.view.telegraphs[0].hits = fixture.view.whole_tick();
    CHECK(pixels_that_differ(fixture.render(), bare) == 0);
}

TEST_CASE("ground that a wall hides from an area is not painted, before or while it hits") {
    SceneFixture fixture;
    fixture.catalogue.map.set({13, 15}, world::Tile::wall);
    const view::Image bare = fixture.render();
    for (const int ticks_gone : {20, 40}) {
        fixture.view.telegraphs = {warning_of({.origin = at_u(12, 15.5), .reach = 5000}, ticks_gone)};
        fixture.view.telegraphs[0].ends = {1100};
        fixture.view.telegraphs[0].interruptible = false;
        const view::Image image = fixture.render();
        CHECK(fixture.colour_at(image, at_u(15.5, 15.5)) == fixture.colour_at(bare, at_u(15.5, 15.5)));
        CHECK(fixture.colour_at(image, at_u(14, 18.5)) != fixture.colour_at(bare, at_u(14, 18.5)));
    }
}

TEST_CASE("a lasting area looks very different once it hits") {
    SceneFixture fixture;
    const auto middle_of_beam = [&](int ticks_gone) {
        fixture.view.telegraphs = {
            warning_of({.origin = at_u(10, 15), .reach = 400, .travel = 6000}, ticks_gone)};
        fixture.view.telegraphs[0].ends = {1100};
        return fixture.colour_at(fixture.render(), at_u(12, 15));
    };
    CHECK(difference(middle_of_beam(29), middle_of_beam(31)) > 100);
}

TEST_CASE("equal circles that fill together are one shape, with no ground painted twice") {
    SceneFixture fixture;
    for (const int ticks_gone : {2, 40}) {
        fixture.view.telegraphs = {warning_of({.origin = at_u(10, 15), .reach = 3000}, ticks_gone)};
        fixture.view.telegraphs[0].ends = {1100};
        const view::Image alone = fixture.render();
        fixture.view.telegraphs.push_back(fixture.view.telegraphs[0]);
        fixture.view.telegraphs[1].shape.origin = at_u(14, 15);
        const view::Image both = fixture.render();
        int changed = 0;
        for (int i = 0; i < 16; ++i) {
            const Vec2 place = at_u(11 + 0.1 * i, 15.2);
            changed += static_cast<int>(
                difference(fixture.colour_at(alone, place), fixture.colour_at(both, place)) > 2);
        }
        // A spark may cross the line.
        CHECK(changed <= (ticks_gone < 30 ? 0 : 4));
    }
}

TEST_CASE("a flood is blue water on the land, with an edge there and none on the open sea") {
    SceneFixture fixture;
    fixture.catalogue.map.fill({0, 0, 40, 14}, world::Tile::water);
    const view::Image bare = fixture.render();
    fixture.view.telegraphs = {warning_of({.origin = at_u(12, 15), .reach = 4000}, 40)};
    fixture.view.telegraphs[0].ends = {1100};
    fixture.view.telegraphs[0].element = world::Element::ice;
    const view::Image image = fixture.render();
    const view::Colour water = fixture.colour_at(image, at_u(12.5, 16.02));
    CHECK(water.b > water.r + 70);
    CHECK(water.r < 100);
    CHECK(pixels_of(image, view::paint::ink) > pixels_of(bare, view::paint::ink) + 200);
    for (const Vec2 at_sea : {at_u(12, 11), at_u(12, 12)}) {
        CHECK(fixture.colour_at(image, at_sea) == fixture.colour_at(bare, at_sea));
    }
}

TEST_CASE("the edge and the filling of the next attack on one's own player are seen over their body") {
    SceneFixture fixture;
    const view::Image bare = fixture.render();
    const auto covered_by = [&](Length reach, int ticks_gone) {
        fixture.view.telegraphs = {warning_of({.origin = at_u(18, 15), .reach = reach}, ticks_gone)};
        return difference(fixture.colour_at(fixture.render(), at_u(20, 15.25)),
                          fixture.colour_at(bare, at_u(20, 15.25))) > 60;
    };
    CHECK(covered_by(2015, 1));
    CHECK(covered_by(4030, 15));
    CHECK_FALSE(covered_by(4030, 25));
}

} // namespace
} // namespace skerry::test
