#include "client/view/settings.hpp"
#include "shared/world/flare.hpp"
#include "tests/view/scene_fixture.hpp"

#include <doctest/doctest.h>

namespace skerry::test {
namespace {

using world::EventType;

struct EffectsFixture : SceneFixture {
    static constexpr ActorId me{1};
    static constexpr Vec2 beside = at_u(22, 15);

    /// The local player strikes an enemy dead.
    void kill(const link::Enemy& enemy) {
        view.events.push_back({EventType::damaged, me, enemy.net.actor_id, enemy.at, 30});
        view.events.push_back({EventType::died, me, enemy.net.actor_id, enemy.at});
    }

    void let_pass(float seconds) { scene.update(view, window.pixels(), 1, seconds); }
};

TEST_CASE_FIXTURE(EffectsFixture, "the pause, the shake and the particles of a hit each turn down to none") {
    view::Settings chosen;
    for (int* slider : {&chosen.hit_pause, &chosen.shake, &chosen.particles}) {
        *slider = 0;
        scene = {};
        scene.set_feel(feel_of(chosen));
        kill(add_enemy(beside));
        render();
        CHECK(scene.effects().paused() == (chosen.hit_pause > 0));
        CHECK((scene.effects().shake() != view::Point{}) == (chosen.shake > 0));
        CHECK((scene.effects().particles().size() > 0) == (chosen.particles > 0));
        *slider = 100;
    }
}

TEST_CASE_FIXTURE(EffectsFixture, "a shake moves the picture, but not the camera that the player aims with") {
    render();
    const view::Point steady = scene.camera().to_pixels({});
    const view::Point first_corner = canvas.corners()[canvas.corners().size() / 2];
    view.events = {{.type = EventType::surge, .at = at_u(300, 300), .amount = 1000}};
    render();
    CHECK(canvas.corners()[canvas.corners().size() / 2] != first_corner);
    CHECK(scene.camera().to_pixels({}) == steady);
}

TEST_CASE_FIXTURE(EffectsFixture, "a hit pause holds the struck body, but no telegraph and no swing") {
    scene.set_feel({.shake = 0, .particles = 0});
    view.telegraphs = {
        {.shape = {.origin = at_u(12, 15), .reach = 3000}, .starts = {1000}, .hits = {1004}, .ends = {1010}}};
    link::Enemy& enemy = add_enemy(beside);
    view.events = {{EventType::damaged, me, enemy.net.actor_id, beside, 40}};
    view.began.strike = true;
    const view::Colour unfilled = colour_at(render(), at_u(12, 16));

    view.tick += 2;
    enemy.at += {0, 300};
    const view::Image image = render();
    REQUIRE(scene.effects().paused());
    CHECK(scene.effects().held_back(enemy.net.actor_id, view::in_u(enemy.at)).y == doctest::Approx(-0.3));
    CHECK(difference(colour_at(image, at_u(12, 16)), unfilled) > 30);
    CHECK(scene.effects().remaining(me, view::ActorEffect::swing, 1) == doctest::Approx(29.0 / 30));

    let_pass(0.3F);
    CHECK(scene.effects().held_back(enemy.net.actor_id, view::in_u(enemy.at)) == view::Point{});
}

TEST_CASE_FIXTURE(EffectsFixture, "mowing a horde counts the kills, and its particles are bounded and pass") {
    for (int i = 0; i < 1000; ++i) {
        add_enemy(at_u(10, 10) + Vec2{i % 40 * 400, i / 40 * 400}).net.phase = world::Phase::dead;
    }
    for (const link::Enemy& enemy : view.enemies) {
        kill(enemy);
    }
    render();
    CHECK(has_label("1000 slain"));
    CHECK(scene.effects().particles().size() > 500);
    CHECK(scene.effects().particles().size() <=
          view::Particles::most_in_the_air + view::Particles::most_stains);
    let_pass(10);
    CHECK(scene.effects().particles().size() == 0);
    CHECK(scene.effects().streak() == 0);
}

TEST_CASE_FIXTURE(EffectsFixture,
                  "a crowd is drawn with far fewer triangles for each body, and none is left out") {
    catalogue.models[0].look = {{.radii = {200, 200}, .colour = body_colour},
                                {.at = {150, 0}, .radii = {30, 30}, .outlined = false}};
    render();
    const std::size_t bare = canvas.corners().size();
    add_enemy(beside);
    render();
    const std::size_t fine = canvas.corners().size() - bare;
    for (int i = 0; i < 600; ++i) {
        add_enemy(at_u(7, 7) + Vec2{i % 50 * 500, i / 50 * 500});
    }
    const view::Image image = render();
    CHECK(canvas.corners().size() - bare < 600 * fine / 2);
    CHECK(std::ranges::all_of(view.enemies, [&](const link::Enemy& enemy) {
        const view::Colour seen = colour_at(image, enemy.at);
        return seen.b > seen.g + 50;
    }));
}

TEST_CASE_FIXTURE(EffectsFixture, "a player holds their seat's weapon, and their strike has its reach") {
    const auto strike_reaches = [&](Vec2 place) {
        render();
        let_pass(1);
        const view::Image resting = render();
        view.began.strike = true;
        render();
        render();
        return colour_at(render(), place) != colour_at(resting, place);
    };
    CHECK_FALSE(strike_reaches(at_u(23, 15)));
    CHECK(pixels_of(render(), box_colour) == 0);
    catalogue.models[1].look[0].at = {0, 900};
    view.board.seats = {{.rules = {.strike_reach = 3600, .strike_width = 400, .weapon_model = 1}}};
    CHECK(strike_reaches(at_u(23, 15)));
    CHECK(pixels_of(render(), box_colour) > 20);
}

TEST_CASE_FIXTURE(EffectsFixture, "what a player's gear does is seen, and then gone") {
    catalogue.techniques = {
        {.element = world::Element::fire, .colour = box_colour, .shape = {.reach = 2000}}};
    const view::Image bare = render();
    for (const EventType type : {EventType::flared, EventType::lingered, EventType::chained}) {
        INFO(std::string(name_of(type)));
        view.events = {world::flare_event(type, me, {.origin = at_u(12, 12), .travel = 3000}, {})};
        render();
        let_pass(0.15F);
        CHECK(pixels_that_differ(render(), bare) > 50);
        let_pass(1);
    }
    view.events = {
        world::flare_event(EventType::flared, me, {.origin = at_u(12, 12)}, world::TechniqueId{9})};
    CHECK(pixels_that_differ(render(), bare) == 0);
}

TEST_CASE_FIXTURE(EffectsFixture, "a ping is a pin with its player's name, and a newer one replaces it") {
    const view::Image bare = render();
    view.events = {{.type = EventType::pinged, .source = me, .at = at_u(12, 12)},
                   {.type = EventType::pinged, .source = me, .at = at_u(28, 18)}};
    render();
    let_pass(1);
    const view::Image image = render();
    CHECK(has_label("Ada"));
    CHECK(colour_at(image, at_u(28, 17.3)) != colour_at(bare, at_u(28, 17.3)));
    CHECK(colour_at(image, at_u(12, 11.3)) == colour_at(bare, at_u(12, 11.3)));
    let_pass(view::Ping::seconds);
    CHECK(pixels_that_differ(render(), bare) == 0);
}

TEST_CASE_FIXTURE(EffectsFixture, "a boss's reward says how much it is, and a surge raises dust") {
    view.events = {{.type = EventType::rewarded, .target = me, .amount = 120}};
    render();
    CHECK(has_label("+120 reward"));
    let_pass(5);
    view.events = {{.type = EventType::surge, .at = beside, .amount = 300}};
    render();
    CHECK(scene.effects().particles().size() > 50);
}

} // namespace
} // namespace skerry::test
