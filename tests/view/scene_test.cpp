#include "client/view/draw/polygon.hpp"
#include "tests/view/studio.hpp"

#include <doctest/doctest.h>

namespace skerry::test {
namespace {

constexpr Vec2 spot = at_u(14, 12);

TEST_CASE("terrain is drawn in the catalogue's palette, with a shore between land and water") {
    Studio studio;
    const world::Palette palette{view::rgb(0x30c030), view::rgb(0x909090), view::rgb(0x102090),
                                 view::rgb(0xe0c080)};
    studio.catalogue.palette = palette;
    studio.catalogue.map.fill({0, 0, 12, 30}, world::Tile::water);
    studio.catalogue.map.fill({24, 0, 40, 30}, world::Tile::home);
    const view::Image image = studio.shoot();

    CHECK(difference(studio.colour_at(image, at_u(16.1, 10.9)), palette.floor) < 20);
    CHECK(difference(studio.colour_at(image, at_u(28.1, 10.9)), palette.home) < 25);
    CHECK(studio.colour_at(image, at_u(8.02, 10.02)) == palette.water);
    CHECK(difference(studio.colour_at(image, at_u(11.65, 10.5)), palette.water) > 40);
}

TEST_CASE("a shut gate looks unlike an open one") {
    Studio studio;
    studio.catalogue.map.set({14, 12}, world::Tile::open_gate);
    const view::Image open = studio.shoot();
    studio.catalogue.map.set({14, 12}, world::Tile::closed_gate);
    CHECK(pixels_that_differ(studio.shoot(), open) > 400);
}

TEST_CASE("an enemy is drawn from its model, with a bar that shows its health") {
    Studio studio;
    link::Enemy& enemy = studio.add_enemy(spot);
    enemy.net.phase = world::Phase::approach;
    const view::Image whole = studio.shoot();
    CHECK(studio.colour_at(whole, spot) == Studio::body_colour);

    enemy.net.health = 128;
    const double left =
        1.0 * pixels_of(studio.shoot(), view::paint::harm) / pixels_of(whole, view::paint::harm);
    CHECK(left == doctest::Approx(0.5).epsilon(0.05));
}

TEST_CASE("an enemy in the air is drawn above its shadow") {
    Studio studio;
    const view::Image bare = studio.shoot();
    studio.add_enemy(spot).height = 2000;
    const view::Image image = studio.shoot();
    CHECK(studio.colour_at(image, spot - Vec2{0, 1200}) == Studio::body_colour);
    CHECK(studio.colour_at(image, spot).g < studio.colour_at(bare, spot).g - 20);
    CHECK(studio.colour_at(image, spot).b < 100);
}

TEST_CASE("a status tints a body, and a hit flashes it and shows the damage for a moment") {
    Studio studio;
    studio.catalogue.status_tints[index_of(world::Status::burn)] = view::rgb(0xff0000);
    link::Enemy& enemy = studio.add_enemy(spot);
    enemy.net.statuses.add(world::Status::burn);
    const view::Colour burning = studio.colour_at(studio.shoot(), spot);
    CHECK(burning.r > 140);
    CHECK(burning.g < 40);

    studio.view.events = {
        {.type = world::EventType::damaged, .target = enemy.net.actor_id, .at = spot, .amount = 37}};
    CHECK(studio.colour_at(studio.shoot(), spot + Vec2{300, 0}).g > 200);
    CHECK(studio.says("37"));

    studio.scene.update(studio.view, studio.window.pixels(), 1, 1.0F);
    CHECK(studio.colour_at(studio.shoot(), spot) == burning);
    CHECK_FALSE(studio.says("37"));
}

TEST_CASE("an elite is ringed and named") {
    Studio studio;
    studio.add_enemy(spot).net.elite = true;
    CHECK(pixels_of(studio.shoot(), view::paint::gold) > 50);
    CHECK(studio.says("Elite Small"));
}

TEST_CASE("a disguised enemy is the land's box to the pixel, until a clip gives it away") {
    Studio studio;
    studio.catalogue.models[0].look.push_back({.radii = {100, 100}, .only_in = {world::ClipId{1}}});
    studio.catalogue.props = {{.kind = world::PropKind::box, .at = spot, .model = 1}};
    studio.view.prop_hits_left = {1};
    const view::Image box = studio.shoot();
    REQUIRE(pixels_of(box, Studio::box_colour) > 50);
    studio.view.prop_hits_left = {0};
    REQUIRE(pixels_of(studio.shoot(), Studio::box_colour) == 0);

    link::Enemy& enemy = studio.add_enemy(spot, Studio::boss);
    enemy.facing = Angle::from_degrees(70);
    enemy.net = {.archetype = Studio::boss,
                 .phase = world::Phase::disguised,
                 .clip = world::ClipId{0},
                 .anim_frame = 4,
                 .health = 90,
                 .elite = true};
    CHECK(pixels_that_differ(studio.shoot(), box) == 0);
    CHECK(studio.canvas.labels().empty());

    enemy.net.clip = world::ClipId{1};
    CHECK(pixels_that_differ(studio.shoot(), box) > 10);
}

TEST_CASE("a part is drawn only in its clips, and every motion moves it") {
    Studio studio;
    link::Enemy& enemy = studio.add_enemy(spot);
    world::Part& part = studio.catalogue.models[0].look[0];
    part = {
        .radii = {900, 400}, .colour = Studio::body_colour, .outlined = false, .only_in = {world::ClipId{1}}};
    CHECK(pixels_of(studio.shoot(), Studio::body_colour) == 0);

    enemy.net.clip = world::ClipId{1};
    enemy.net.phase = world::Phase::telegraph;
    enemy.velocity = {100, 0};
    const view::Image still = studio.shoot();
    CHECK(pixels_of(still, Studio::body_colour) > 400);
    for (std::size_t motion = 1; motion < count_of<world::PartMotion>; ++motion) {
        part.motion = static_cast<world::PartMotion>(motion);
        INFO(std::string(name_of(part.motion)));
        CHECK(pixels_that_differ(studio.shoot(), still) > 20);
    }
}

TEST_CASE("projectiles and drops are drawn where they are") {
    Studio studio;
    const view::Image bare = studio.shoot();
    studio.view.projectiles = {{.at = spot, .velocity = {300, 0}, .radius = 250}};
    studio.view.drops = {{.at = at_u(25, 12)}};
    const view::Image image = studio.shoot();
    CHECK(difference(studio.colour_at(image, spot), studio.colour_at(bare, spot)) > 80);
    CHECK(difference(studio.colour_at(image, at_u(25, 11.8)), studio.colour_at(bare, at_u(25, 11.8))) > 80);
}

TEST_CASE("one's own strike shows on the frame that it begins, and not again when the server confirms it") {
    Studio studio;
    const view::Image bare = studio.shoot();
    studio.view.events = {{.type = world::EventType::strike, .source = ActorId{1}, .at = at_u(20, 15)}};
    CHECK(pixels_that_differ(studio.shoot(), bare) == 0);
    studio.view.began.strike = true;
    CHECK(pixels_that_differ(studio.shoot(), bare) > 20);
}

TEST_CASE("nothing off the screen is drawn, however large the map or the crowd") {
    Studio studio;
    studio.shoot();
    const std::size_t corners = studio.canvas.corners().size();
    studio.catalogue.map = world::TileMap(1024, 1024, world::Tile::floor);
    for (int i = 0; i < 5000; ++i) {
        const Vec2 at{60'000 + i * 100, 15'000};
        const auto id = static_cast<std::uint32_t>(i);
        studio.add_enemy(at).net.elite = true;
        studio.view.telegraphs.push_back({.id = id, .shape = {.origin = at, .reach = 2000}, .ends = {9000}});
        studio.view.projectiles.push_back({.id = id, .at = at, .radius = 200});
        studio.view.drops.push_back({.id = id, .at = at});
        studio.view.events.push_back({.type = world::EventType::damaged, .at = at, .amount = 5});
    }
    studio.shoot();
    CHECK(studio.canvas.corners().size() == corners);
    CHECK(studio.canvas.labels().empty());
}

TEST_CASE("a concave polygon is cut into triangles that cover it exactly, and a tangled one still ends") {
    view::Polygon hook{{0, 0}, {3, 0}, {3, 3}, {2, 3}, {2, 1}, {1, 1}, {1, 3}, {0, 3}};
    for (int winding = 0; winding < 2; ++winding) {
        const std::vector<view::Point> corners = view::triangulate(hook);
        float area = 0;
        for (std::size_t i = 0; i < corners.size(); i += 3) {
            area += std::abs(cross(corners[i + 1] - corners[i], corners[i + 2] - corners[i])) / 2;
        }
        CHECK(area == doctest::Approx(7));
        std::ranges::reverse(hook);
    }
    CHECK(view::triangulate({{0, 0}, {2, 2}, {2, 0}, {0, 2}, {1, -1}, {1, 3}}).size() == 12);
}

} // namespace
} // namespace skerry::test
