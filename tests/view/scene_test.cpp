#include "client/view/draw/geometry.hpp"
#include "tests/view/scene_fixture.hpp"

#include <doctest/doctest.h>

namespace skerry::test {
namespace {

constexpr Vec2 spot = at_u(14, 12);

TEST_CASE("terrain is drawn in the catalogue's palette, with a shore between land and water") {
    SceneFixture fixture;
    const world::Palette palette{view::rgb(0x30c030), view::rgb(0x909090), view::rgb(0x102090),
                                 view::rgb(0xe0c080)};
    fixture.catalogue.palette = palette;
    fixture.catalogue.map.fill({0, 0, 12, 30}, world::Tile::water);
    fixture.catalogue.map.fill({24, 0, 40, 30}, world::Tile::home);
    const view::Image image = fixture.render();

    CHECK(difference(fixture.colour_at(image, at_u(16.1, 10.9)), palette.floor) < 20);
    CHECK(difference(fixture.colour_at(image, at_u(24.1, 10.1)), palette.home) < 25);
    CHECK(fixture.colour_at(image, at_u(8.02, 10.02)) == palette.water);
    CHECK(difference(fixture.colour_at(image, at_u(11.65, 10.5)), palette.water) > 40);
}

TEST_CASE("a shut gate looks unlike an open one") {
    SceneFixture fixture;
    fixture.catalogue.map.set({14, 12}, world::Tile::open_gate);
    const view::Image open = fixture.render();
    fixture.catalogue.map.set({14, 12}, world::Tile::closed_gate);
    CHECK(pixels_that_differ(fixture.render(), open) > 400);
}

TEST_CASE("an enemy is drawn from its model, with a bar that shows its health") {
    SceneFixture fixture;
    link::Enemy& enemy = fixture.add_enemy(spot);
    enemy.net.phase = world::Phase::approach;
    const view::Image whole = fixture.render();
    CHECK(fixture.colour_at(whole, spot) == SceneFixture::body_colour);

    enemy.net.health = 128;
    const double left =
        1.0 * pixels_of(fixture.render(), view::paint::harm) / pixels_of(whole, view::paint::harm);
    CHECK(left == doctest::Approx(0.5).epsilon(0.05));
}

TEST_CASE("an overlay shows as a title, a tint, an aura and a scale") {
    SceneFixture fixture;
    fixture.add_enemy(spot);
    world::ArchetypeEntry& look = fixture.catalogue.archetypes[index_of(SceneFixture::common)];
    look.name = "Swift Crab";
    const view::Image plain = fixture.render();
    CHECK_FALSE(fixture.has_label("Swift Crab"));

    look.titled = true;
    look.scale = {2000};
    CHECK(pixels_of(fixture.render(), SceneFixture::body_colour) >
          3 * pixels_of(plain, SceneFixture::body_colour));
    CHECK(fixture.has_label("Swift Crab"));

    look.scale = {};
    look.tint = view::rgb(0xff0000);
    look.aura = view::rgb(0xff0000);
    const view::Image reddened = fixture.render();
    for (const Vec2 place : {spot, spot + Vec2{look.half_size + 200, 0}}) {
        CHECK(fixture.colour_at(reddened, place).r > fixture.colour_at(plain, place).r + 20);
    }
}

TEST_CASE("an enemy in the air is drawn above its shadow") {
    SceneFixture fixture;
    const view::Image bare = fixture.render();
    fixture.add_enemy(spot).height = 2000;
    const view::Image image = fixture.render();
    CHECK(fixture.colour_at(image, spot - Vec2{0, 1200}) == SceneFixture::body_colour);
    CHECK(fixture.colour_at(image, spot).g < fixture.colour_at(bare, spot).g - 20);
    CHECK(fixture.colour_at(image, spot).b < 100);
}

TEST_CASE("a status tints a body, and a hit flashes it and shows the damage for a moment") {
    SceneFixture fixture;
    fixture.catalogue.status_tints[index_of(world::Status::burn)] = view::rgb(0xff0000);
    link::Enemy& enemy = fixture.add_enemy(spot);
    enemy.net.statuses.add(world::Status::burn);
    const view::Colour burning = fixture.colour_at(fixture.render(), spot);
    CHECK(burning.r > 140);
    CHECK(burning.g < 40);

    fixture.view.events = {
        {.type = world::EventType::damaged, .target = enemy.net.actor_id, .at = spot, .amount = 37}};
    // The flash is plain, but leaves the body some of its colour.
    const view::Colour flashing = fixture.colour_at(fixture.render(), spot + Vec2{300, 0});
    CHECK(flashing.g > 150);
    CHECK(flashing.b > flashing.r + 50);
    CHECK(fixture.has_label("37"));

    fixture.scene.update(fixture.view, fixture.window.pixels(), 1, 1.0F);
    CHECK(fixture.colour_at(fixture.render(), spot) == burning);
    CHECK_FALSE(fixture.has_label("37"));
}

TEST_CASE("a hit that did nothing says why only to whoever struck it, once however often it is repeated") {
    using world::Reason;
    for (const auto& [reason, words] : {std::pair{Reason::home, "step onto the land"},
                                        {Reason::beyond_leash, "where it stood guard"},
                                        {Reason::unreachable, "it cannot reach you"},
                                        {Reason::helpless, "until it has attacked"},
                                        {Reason::none, "no damage"}}) {
        SceneFixture fixture;
        const world::Event event{.type = world::EventType::deflected,
                                 .source = ActorId{1},
                                 .at = spot,
                                 .detail = world::detail_of(reason)};
        fixture.view.events = {event};
        fixture.view.events[0].source = ActorId{2};
        fixture.render();
        CHECK(fixture.canvas.labels().empty());
        fixture.view.events = {event, event, event};
        fixture.render();
        CHECK(fixture.has_label(words));
        CHECK(fixture.canvas.labels().size() == 1);
    }
}

TEST_CASE("an elite is ringed and named") {
    SceneFixture fixture;
    fixture.add_enemy(spot).net.elite = true;
    CHECK(pixels_of(fixture.render(), view::paint::gold) > 50);
    CHECK(fixture.has_label("Elite Small"));
}

TEST_CASE("a disguised enemy is the land's box to the pixel, until a clip gives it away") {
    SceneFixture fixture;
    fixture.catalogue.models[0].look.push_back({.radii = {100, 100}, .only_in = {world::ClipId{1}}});
    fixture.catalogue.props = {{.kind = world::PropKind::box, .at = spot, .model = 1}};
    fixture.view.prop_hits_left = {1};
    const view::Image box = fixture.render();
    REQUIRE(pixels_of(box, SceneFixture::box_colour) > 50);
    fixture.view.prop_hits_left = {0};
    REQUIRE(pixels_of(fixture.render(), SceneFixture::box_colour) == 0);

    link::Enemy& enemy = fixture.add_enemy(spot, SceneFixture::boss);
    enemy.facing = Angle::from_degrees(70);
    enemy.net = {.archetype = SceneFixture::boss,
                 .phase = world::Phase::disguised,
                 .clip = world::ClipId{0},
                 .anim_frame = 4,
                 .health = 90,
                 .elite = true};
    CHECK(pixels_that_differ(fixture.render(), box) == 0);
    CHECK(fixture.canvas.labels().empty());

    enemy.net.clip = world::ClipId{1};
    CHECK(pixels_that_differ(fixture.render(), box) > 10);
}

TEST_CASE("a part is drawn only in its clips, and every motion moves it") {
    SceneFixture fixture;
    link::Enemy& enemy = fixture.add_enemy(spot);
    world::Part& part = fixture.catalogue.models[0].look[0];
    part = {.radii = {900, 400},
            .colour = SceneFixture::body_colour,
            .outlined = false,
            .only_in = {world::ClipId{1}}};
    CHECK(pixels_of(fixture.render(), SceneFixture::body_colour) == 0);

    enemy.net.clip = world::ClipId{1};
    enemy.net.phase = world::Phase::telegraph;
    enemy.velocity = {100, 0};
    const view::Image still = fixture.render();
    CHECK(pixels_of(still, SceneFixture::body_colour) > 400);
    for (std::size_t motion = 1; motion < count_of<world::PartMotion>; ++motion) {
        part.motion = static_cast<world::PartMotion>(motion);
        INFO(std::string(name_of(part.motion)));
        CHECK(pixels_that_differ(fixture.render(), still) > 20);
    }
}

TEST_CASE("projectiles and drops are drawn where they are") {
    SceneFixture fixture;
    const view::Image bare = fixture.render();
    fixture.view.projectiles = {{.at = spot, .velocity = {300, 0}, .radius = 250}};
    fixture.view.drops = {{.at = at_u(25, 12)}};
    const view::Image image = fixture.render();
    CHECK(difference(fixture.colour_at(image, spot), fixture.colour_at(bare, spot)) > 80);
    CHECK(difference(fixture.colour_at(image, at_u(25, 11.8)), fixture.colour_at(bare, at_u(25, 11.8))) > 80);
}

TEST_CASE("one's own strike shows on the frame that it begins, and not again when the server confirms it") {
    SceneFixture fixture;
    const view::Image bare = fixture.render();
    fixture.view.events = {{.type = world::EventType::strike, .source = ActorId{1}, .at = at_u(20, 15)}};
    CHECK(pixels_that_differ(fixture.render(), bare) == 0);
    fixture.view.began.strike = true;
    CHECK(pixels_that_differ(fixture.render(), bare) > 20);
}

TEST_CASE("nothing off the screen is drawn, however large the map or the crowd") {
    SceneFixture fixture;
    fixture.render();
    const std::size_t corners = fixture.canvas.corners().size();
    fixture.catalogue.map = world::TileMap(1024, 1024, world::Tile::floor);
    for (int i = 0; i < 5000; ++i) {
        const Vec2 at{60'000 + i * 100, 15'000};
        const auto id = static_cast<std::uint32_t>(i);
        fixture.add_enemy(at).net.elite = true;
        fixture.view.telegraphs.push_back({.id = id, .shape = {.origin = at, .reach = 2000}, .ends = {9000}});
        fixture.view.projectiles.push_back({.id = id, .at = at, .radius = 200});
        fixture.view.drops.push_back({.id = id, .at = at});
        fixture.view.events.push_back({.type = world::EventType::damaged, .at = at, .amount = 5});
    }
    fixture.render();
    CHECK(fixture.canvas.corners().size() == corners);
    CHECK(fixture.canvas.labels().empty());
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

TEST_CASE_FIXTURE(SceneFixture, "of many thousands on screen each is still drawn, at two triangles or so") {
    catalogue.map = world::TileMap(120, 70, world::Tile::floor);
    view.players[0].motion.at = at_u(60, 35);
    zoom = 0.25F;
    const view::Image empty = render();
    const std::size_t corners = canvas.corners().size();
    for (int i = 0; i < 5000; ++i) {
        add_enemy({(10 + i % 100) * one_u, (38 + i / 100) * one_u / 2 + 20 * one_u});
    }
    const view::Image image = render();
    CHECK(canvas.corners().size() - corners <= 6 * view.enemies.size());
    CHECK(std::ranges::all_of(view.enemies, [&](const link::Enemy& enemy) {
        return colour_at(image, enemy.at).b > colour_at(empty, enemy.at).b + 30;
    }));
}

TEST_CASE("the window's focus reaches past every edge of the screen, at any size and zoom") {
    for (const view::Point pixels : {view::Point{640, 400}, {3440, 1440}, {900, 1600}}) {
        for (const float zoom : {0.18F, 0.6F, 2.0F}) {
            const view::Point reach = view::in_u(view::focus_for(pixels, zoom).reach);
            const view::Box seen = view::Camera({}, pixels, zoom).visible().grown(6);
            CHECK((reach.x > seen.max.x && reach.y > seen.max.y));
        }
    }
}

} // namespace
} // namespace skerry::test
