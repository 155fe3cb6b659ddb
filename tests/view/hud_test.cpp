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

TEST_CASE_FIXTURE(HudFixture,
                  "the map shows a horde that the view does not list, brightest where it is packed") {
    render();
    view.enemies_left_out = 5000;
    view.chart = {4 * one_u, 10, std::vector<std::uint32_t>(80)};
    view.chart.counts[11] = 1;
    view.chart.counts[68] = 30;
    view::Canvas chart;
    chart.clear(window.pixels(), view::paint::ink);
    view::Minimap().draw(view::Pen(chart), {{}, {400, 300}}, view);
    window.draw(chart, false);
    const view::Image map = window.read_back();
    CHECK(map.at({340, 260}) == view::paint::enemy_dot);
    CHECK(map.at({60, 60}) != view::paint::enemy_dot);
    CHECK(map.at({60, 60}).r > map.at({100, 60}).r + 40);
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

TEST_CASE_FIXTURE(HudFixture, "without a board, the summary shows who brought what") {
    catalogue.map.fill({0, 0, 25, 30}, world::Tile::home);
    view.docking = {.docked_at = view.whole_tick(), .last_shares = {{{Seat{0}, 58}}}};
    render();
    CHECK(has_label("Brought home"));
    CHECK(has_label("58"));
    CHECK(has_label("Banked"));
    CHECK_FALSE(has_label("Kills"));
}

TEST_CASE_FIXTURE(HudFixture, "a friend's name is not written over a panel") {
    view.roster.push_back({Seat{1}, "Bo", true});
    view.players.push_back(
        {{.seat = Seat{1}, .actor_id = ActorId{2}, .motion = {.at = at_u(24, 15)}, .hp = 100}});
    const auto names = [&] {
        render();
        return std::ranges::count(canvas.labels(), "Bo", &view::Label::text);
    };
    CHECK(names() == 2);
    view.players[1].motion.at = at_u(20, 23);
    CHECK(names() == 1);
}

TEST_CASE_FIXTURE(HudFixture, "an arrow points to a friend off screen, and says so if they are down") {
    view.roster.push_back({Seat{1}, "Bo", true});
    view.players.push_back(
        {{.seat = Seat{1}, .actor_id = ActorId{2}, .motion = {.at = at_u(39, 15)}, .hp = 100}});
    const view::Point edge{window.pixels().x - 20 * view::panel_scale(window.pixels()),
                           window.pixels().y / 2};
    CHECK(render().at(edge) == view::colour_of(Seat{1}));
    view.players[1].stance = world::Stance::down;
    view.players[1].wakes_at = view.whole_tick() + one_second * 7;
    CHECK(render().at(edge) == view::paint::harm);
    CHECK(has_label("Bo is down: 7 s"));
}

TEST_CASE_FIXTURE(HudFixture, "a ping stays on the ground for as long as it stays on the map") {
    render();
    view.events = {{.type = world::EventType::pinged, .source = ActorId{1}, .at = at_u(12, 12)}};
    view::guide::News news;
    for (int step = 0; step == 0 || !news.pings().empty(); ++step) {
        news.update(view, 0.5F);
        scene.update(view, window.pixels(), zoom, 0.5F);
        view.events.clear();
        CHECK(scene.effects().pings().size() == news.pings().size());
        CHECK((step > 0 || news.pings().size() == 1));
    }
}

TEST_CASE_FIXTURE(HudFixture, "a boss in a fight has a banner, and a bar across the window") {
    add_enemy(at_u(25, 15), boss);
    render();
    CHECK_FALSE(has_label("is roused"));
    view.enemies[0].net.phase = world::Phase::approach;
    const auto bar_length = [&] {
        const view::Image image = render();
        const auto row = std::span(image.pixels).subspan(std::size_t{15} * image.width, image.width);
        return view::real(std::ranges::count(row, view::darker(view::paint::harm, 0.25F))) /
               view::real(image.width);
    };
    CHECK(bar_length() > 0.9F);
    CHECK(has_label("is roused"));
    view.enemies[0].net.health = 128;
    CHECK(bar_length() == doctest::Approx(0.47).epsilon(0.02));
    view.enemies[0].net.phase = world::Phase::dead;
    CHECK(bar_length() == 0);
}

TEST_CASE_FIXTURE(HudFixture, "choosing a technique shows the equipped form's tooltip, but not in a fight") {
    catalogue.techniques = {
        {.name = "Ember"}, {.name = "Frost"}, {.name = "Hail", .description = "Ice falls."}};
    catalogue.player_techniques = 2;
    view.board.seats = {{.techniques = {world::TechniqueId{0}, world::TechniqueId{2}}}};
    render();
    CHECK_FALSE(has_label("Ice falls."));
    controls.change({settings.bindings.button(view::Action::next_technique, true), true});
    controls.take({}, scene.camera(), {}, 2);
    render();
    CHECK(has_label("Ice falls."));
    add_enemy(at_u(25, 15)).net.phase = world::Phase::approach;
    render();
    CHECK_FALSE(has_label("Ice falls."));
}

TEST_CASE_FIXTURE(HudFixture, "a technique that is first chosen in a fight has its tooltip afterwards") {
    catalogue.techniques = {{.name = "Ember"}, {.name = "Frost", .description = "Ice falls."}};
    catalogue.player_techniques = 2;
    add_enemy(at_u(25, 15)).net.phase = world::Phase::approach;
    render();
    controls.change({settings.bindings.button(view::Action::next_technique, true), true});
    controls.take({}, scene.camera(), {}, 2);
    render();
    view.enemies.clear();
    hud.update(view, 30);
    render();
    CHECK(has_label("Ice falls."));
}

TEST_CASE_FIXTURE(HudFixture, "home shows the goal's steps, and the land shows its objective") {
    view.board = {.chapters = 4, .goal = "Draw out the Crab. Build up to 8.", .objective = "Run it down"};
    render();
    CHECK(has_label("Run it down"));
    catalogue.map.fill({0, 0, 25, 30}, world::Tile::home);
    render();
    CHECK_FALSE(has_label("Run it down"));
    CHECK(std::ranges::count(canvas.labels(), "Build up to 8", &view::Label::text) == 1);
}

TEST_CASE_FIXTURE(HudFixture,
                  "a sign keeps clear of the panels, and gives up its button to a friend's proposal") {
    catalogue.map.fill({0, 0, 25, 30}, world::Tile::home);
    catalogue.buildings = {{.name = "Yard", .at = at_u(20, 21), .stages = {0}},
                           {.name = "Forge", .at = at_u(21, 14), .stages = {0}}};
    catalogue.purchases = {{.name = "Oar", .cost = 5}};
    const auto buttons = [&] {
        render();
        return std::ranges::count(canvas.labels(), "E", &view::Label::text);
    };
    CHECK(buttons() == 1);
    CHECK(has_label("Yard"));
    view.board.proposal = {.by = Seat{1}};
    CHECK(buttons() == 1);
    CHECK(has_label("Agree"));
}

TEST_CASE_FIXTURE(HudFixture, "a player who is down alone is not led to think that waiting saves the haul") {
    view.board.seats = {{}};
    view.players[0].stance = world::Stance::down;
    view.players[0].haul = 3;
    render();
    CHECK(has_label("Your haul of 3 is lost"));
    CHECK(has_label("to wake now"));
    view.players.push_back({{.seat = Seat{1}, .actor_id = ActorId{2}, .hp = 100}});
    render();
    CHECK_FALSE(has_label("is lost"));
    CHECK(has_label("without your haul of 3"));
}

TEST_CASE_FIXTURE(HudFixture, "a refused press marks its icon") {
    catalogue.techniques = {{.name = "Ember"}};
    catalogue.player_techniques = 1;
    const int before = pixels_of(render(), view::paint::harm);
    view.events = {{.type = world::EventType::refused, .source = ActorId{1}}};
    controls.buffer({}, view, 0);
    CHECK(pixels_of(render(), view::paint::harm) > before + 100);
}

TEST_CASE_FIXTURE(HudFixture, "the scoreboard of a full server lists everyone within the window") {
    for (std::uint8_t seat = 1; seat < core::max_seats; ++seat) {
        view.roster.push_back({Seat{seat}, "Friend " + std::to_string(seat), true});
        view.board.seats.push_back({.seat = Seat{seat}, .score = {.damage = 7000 + seat}});
    }
    render();
    panels.press(settings.bindings.button(view::Action::scoreboard, false), {}, view, scene.camera());
    render();
    for (const replica::Member& member : view.roster) {
        CHECK(std::ranges::count(canvas.labels(), member.name, &view::Label::text) == 1);
    }
    CHECK(has_label("7063"));
    CHECK(std::ranges::all_of(canvas.labels(), [&](const view::Label& label) {
        return view::Box{{}, canvas.size()}.holds(label.at);
    }));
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
