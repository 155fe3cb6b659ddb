#include "tests/view/scene_fixture.hpp"

#include <doctest/doctest.h>

namespace skerry::test {
namespace {

struct HudFixture : SceneFixture {
    HudFixture() { with_hud = true; }
    int dot_pixels() { return pixels_of(render(), view::paint::enemy_dot); }
};

TEST_CASE_FIXTURE(HudFixture,
                  "the minimap has a filled orange dot for each living enemy, and a larger one for a boss") {
    CHECK(dot_pixels() == 0);
    add_enemy(at_u(2, 2));
    const int dot = dot_pixels();
    CHECK(dot >= 4);

    view.enemies[0].net.archetype = boss;
    CHECK(dot_pixels() > 2 * dot);

    view.enemies[0].net.phase = world::Phase::dead;
    CHECK(dot_pixels() == 0);
    view.enemies[0].net.phase = world::Phase::disguised;
    CHECK(dot_pixels() > 0);

    view.enemies.clear();
    ++catalogue.epoch;
    CHECK(dot_pixels() == 0);
}

TEST_CASE_FIXTURE(HudFixture, "the minimap has no cap on its dots, and each is where its enemy is") {
    for (int i = 0; i < 3000; ++i) {
        add_enemy(at_u(1, 1));
    }
    const view::Image crowd = render();
    add_enemy(at_u(38, 28));
    const view::Image image = render();
    CHECK(pixels_of(image, view::paint::enemy_dot) > pixels_of(crowd, view::paint::enemy_dot));

    view::Canvas chart;
    chart.clear(window.pixels(), view::paint::ink);
    view::Minimap().draw(view::Pen(chart), {{}, {400, 300}}, view);
    window.draw(chart, false);
    const view::Image map = window.read_back();
    CHECK(map.at({380, 280}) == view::paint::enemy_dot);
    CHECK(map.at({201, 150}) == view::paint::paper);
}

TEST_CASE_FIXTURE(HudFixture, "a horde costs the minimap no more triangles than it has room to show") {
    render();
    const auto corners_with = [&](int across) {
        view.enemies.clear();
        for (int i = 0; i < across * across; ++i) {
            add_enemy({40'000 * (i % across) / across, 30'000 * (i / across) / across});
        }
        view::Canvas chart;
        chart.clear(window.pixels(), view::paint::ink);
        view::Minimap().draw(view::Pen(chart), {{}, {200, 150}}, view);
        return chart.corners().size();
    };
    CHECK(corners_with(100) < corners_with(10));
}

TEST_CASE_FIXTURE(HudFixture, "health, haul, bank, cooldowns and the party are shown") {
    catalogue.techniques = {{.name = "Ember", .cooldown = one_second * 6}};
    catalogue.player_techniques = 1;
    view.players[0].hp = 63;
    view.players[0].haul = 41;
    view.players[0].technique_cooldowns[0] = one_second * 4;
    view.docking.bank = 977;
    view.roster.push_back({Seat{1}, "Bo", true});
    view.roster.push_back({Seat{2}, "Cy", false});
    view.players.push_back({{.seat = Seat{1}, .actor_id = ActorId{2}, .hp = 100, .ready = true}});
    render();
    for (const char* text : {"63 / 100", "41", "977", "Ember", "4s", "Ada", "Bo", "ready", "Cy", "away"}) {
        CHECK_MESSAGE(has_label(text), std::string(text));
    }
}

TEST_CASE_FIXTURE(HudFixture, "the docking timer counts down and warns before the land leaves") {
    catalogue.departure_warning = one_second * 60;
    view.docking.departs_at = view.whole_tick() + one_second * 125;
    render();
    CHECK(has_label("2:05"));
    CHECK_FALSE(has_label("leaving"));
    view.tick += 70 * 30;
    render();
    CHECK(has_label("0:55"));
    CHECK(has_label("leaving"));
}

TEST_CASE_FIXTURE(HudFixture, "the end of a docking shows who brought what, for a while") {
    view.docking = {.docked_at = view.whole_tick(), .last_shares = {{{Seat{0}, 58}}}};
    render();
    CHECK(has_label("Brought home"));
    CHECK(has_label("58"));
    view.tick += 20 * 30;
    render();
    CHECK_FALSE(has_label("Brought home"));
}

TEST_CASE_FIXTURE(
    HudFixture, "a player who is down sees when they will wake, and a ring that closes as they are revived") {
    link::Player& me = view.players[0];
    me.stance = world::Stance::down;
    me.hp = 0;
    me.wakes_at = view.whole_tick() + one_second * 9;
    render();
    CHECK(has_label("in 9 s"));

    me.revived_for = one_second;
    const view::Image image = render();
    CHECK(colour_at(image, at_u(21.8, 15)) == view::paint::health);
    CHECK(colour_at(image, at_u(18.2, 15)) != view::paint::health);
}

} // namespace
} // namespace skerry::test
