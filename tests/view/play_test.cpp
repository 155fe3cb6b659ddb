#include "tests/view/sitting.hpp"
#include "tests/view/studio.hpp"
#include "tests/view/visit.hpp"

#include <doctest/doctest.h>

namespace skerry::test {
namespace {

struct Playing {
    TempDir dir;
    Server server{{"--scenario", quiet_arena(dir)}};
    Sitting sitting{{.invite = server.invite(), .name = "%s%n##x"}};

    Playing() { REQUIRE(sitting.has_character()); }
    Vec2 place() const { return sitting.view().me()->motion.at; }
};

TEST_CASE_FIXTURE(Playing, "a hidden window stays connected with neutral input") {
    const Vec2 start = place();
    sitting.send(key_event(SDL_SCANCODE_A, true));
    REQUIRE(sitting.until([&] { return place().x < start.x - 500; }));

    SDL_HideWindow(sitting.app().window().handle());
    REQUIRE(sitting.plays_for(one_second));
    const Vec2 stopped = place();
    REQUIRE(sitting.plays_for(one_second * 4));
    CHECK(within(place(), stopped, 50));
    CHECK(sitting.view().status == link::Status::playing);
    CHECK(sitting.view().resumes == 0);
}

TEST_CASE_FIXTURE(Playing, "a stalled window keeps its seat, and its character stops though a key is held") {
    Witness witness(server.invite());
    sitting.send(key_event(SDL_SCANCODE_A, true));
    REQUIRE(sitting.until([&] { return witness.other() != nullptr && place().x < 19'500; }));

    const Ticks stalled_at = witness.look().whole_tick();
    REQUIRE(eventually([&] { return witness.look().whole_tick() > stalled_at + one_second * 4; }));
    REQUIRE(witness.other() != nullptr);
    CHECK(witness.other()->motion.at.x > place().x - 6000);
    CHECK(sitting.has_character());
    CHECK(sitting.view().resumes == 0);
}

TEST_CASE_FIXTURE(Playing,
                  "a walking key pressed while the menu is open counts once it closes, and not before") {
    const Vec2 start = place();
    sitting.tap(SDL_SCANCODE_ESCAPE);
    sitting.send(key_event(SDL_SCANCODE_A, true));
    REQUIRE(sitting.plays_for(Ticks{10}));
    CHECK(place() == start);
    sitting.tap(SDL_SCANCODE_ESCAPE);
    CHECK(sitting.until([&] { return place().x < start.x - 300; }));
}

TEST_CASE_FIXTURE(Playing, "chat goes out as typed, does not move the character, and stays plain text") {
    Witness witness(server.invite());
    REQUIRE(sitting.until([&] { return witness.other() != nullptr; }));
    const Vec2 start = place();
    sitting.tap(SDL_SCANCODE_RETURN);
    sitting.send(key_event(SDL_SCANCODE_W, true));
    sitting.type("w %s%n ##é");
    REQUIRE(sitting.plays_for(Ticks{6}));
    sitting.send(key_event(SDL_SCANCODE_W, false));
    sitting.tap(SDL_SCANCODE_RETURN);
    CHECK(sitting.until([&] { return witness.has_heard("w %s%n ##é"); }));
    CHECK(place() == start);
    CHECK_FALSE(sitting.app().game()->typing());

    // Text that ImGui took for an id would end at its "##".
    const auto pixels_of_line = [&](const std::string& text) {
        witness.say(text);
        REQUIRE(sitting.until(
            [&] { return witness.has_heard(text) && sitting.view().chat.back().text == text; }));
        REQUIRE(sitting.plays_for(Ticks{3}));
        const view::Colour ink = view::lighter(view::colour_of(*witness.look().seat), 0.55F);
        return std::ranges::count_if(sitting.app().capture().pixels,
                                     [ink](view::Colour colour) { return difference(colour, ink) < 45; });
    };
    const auto before = pixels_of_line("a");
    CHECK(pixels_of_line("a##MMMMMMMMMMMMMMMM") > before + 150);
}

TEST_CASE_FIXTURE(Playing,
                  "clicking an enemy in the inspector shows the server's account of it and draws its post") {
    REQUIRE(sitting.until([&] { return !sitting.view().enemies.empty(); }));
    const link::Enemy guard = sitting.view().enemies[0];
    constexpr view::Colour leash = view::rgb(0xff8ad8);
    sitting.tap(SDL_SCANCODE_F1);
    CHECK(sitting.app().settings().seen_hint);
    sitting.tap(SDL_SCANCODE_F4);
    CHECK(pixels_of(sitting.app().capture(), leash) == 0);

    sitting.click(sitting.app().game()->camera().to_pixels(view::in_u(guard.at)));
    REQUIRE(sitting.until([&] { return sitting.view().inspection.has_value(); }));
    CHECK(sitting.view().inspection->enemy == guard.net.actor_id);
    CHECK(sitting.view().inspection->max_hp == 5000);
    CHECK_FALSE(sitting.view().inspection->behaviors.empty());
    CHECK(pixels_of(sitting.app().capture(), leash) > 30);
}

TEST_CASE_FIXTURE(Playing, "the network panel opens and closes, and the menu leaves for the start screen") {
    const auto panel_is_open = [&] { return sitting.app().capture().at({695, 150}).g < 50; };
    CHECK_FALSE(panel_is_open());
    sitting.tap(SDL_SCANCODE_F3);
    CHECK(panel_is_open());
    sitting.tap(SDL_SCANCODE_F3);
    CHECK_FALSE(panel_is_open());

    sitting.tap(SDL_SCANCODE_ESCAPE);
    REQUIRE(sitting.app().screen() == view::Screen::menu);
    sitting.press_button(0, Side::left);
    CHECK(sitting.app().screen() == view::Screen::start);
}

} // namespace
} // namespace skerry::test
