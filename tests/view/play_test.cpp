#include "tests/view/app_driver.hpp"
#include "tests/view/programs.hpp"
#include "tests/view/scene_fixture.hpp"

#include <doctest/doctest.h>

namespace skerry::test {
namespace {

struct PlayFixture {
    TempDir dir;
    Server server{{"--scenario", quiet_arena(dir)}};
    AppDriver driver{{.invite = server.invite(), .name = "%s%n##x"}};

    PlayFixture() { REQUIRE(driver.has_character()); }
    Vec2 place() const { return driver.view().me()->motion.at; }
};

TEST_CASE_FIXTURE(PlayFixture, "a hidden window stays connected with neutral input") {
    const Vec2 start = place();
    driver.send(key_event(SDL_SCANCODE_A, true));
    REQUIRE(driver.until([&] { return place().x < start.x - 500; }));

    SDL_HideWindow(driver.app().window().handle());
    REQUIRE(driver.plays_for(one_second));
    const Vec2 stopped = place();
    REQUIRE(driver.plays_for(one_second * 4));
    CHECK(within(place(), stopped, 50));
    CHECK(driver.view().status == link::Status::playing);
    CHECK(driver.view().resumes == 0);
}

TEST_CASE_FIXTURE(PlayFixture,
                  "a stalled window keeps its seat, and its character stops though a key is held") {
    Observer observer(server.invite());
    driver.send(key_event(SDL_SCANCODE_A, true));
    REQUIRE(driver.until([&] { return observer.other() != nullptr && place().x < 19'500; }));

    const Ticks stalled_at = observer.poll().whole_tick();
    REQUIRE(eventually([&] { return observer.poll().whole_tick() > stalled_at + one_second * 4; }));
    REQUIRE(observer.other() != nullptr);
    CHECK(observer.other()->motion.at.x > place().x - 6000);
    CHECK(driver.has_character());
    CHECK(driver.view().resumes == 0);
}

TEST_CASE_FIXTURE(PlayFixture,
                  "a walking key pressed while the menu is open counts once it closes, and not before") {
    const Vec2 start = place();
    driver.tap(SDL_SCANCODE_ESCAPE);
    driver.send(key_event(SDL_SCANCODE_A, true));
    REQUIRE(driver.plays_for(Ticks{10}));
    CHECK(place() == start);
    driver.tap(SDL_SCANCODE_ESCAPE);
    CHECK(driver.until([&] { return place().x < start.x - 300; }));
}

TEST_CASE_FIXTURE(PlayFixture, "chat goes out as typed, does not move the character, and stays plain text") {
    Observer observer(server.invite());
    REQUIRE(driver.until([&] { return observer.other() != nullptr; }));
    const Vec2 start = place();
    driver.tap(SDL_SCANCODE_RETURN);
    driver.send(key_event(SDL_SCANCODE_W, true));
    driver.type("w %s%n ##é");
    REQUIRE(driver.plays_for(Ticks{6}));
    driver.send(key_event(SDL_SCANCODE_W, false));
    driver.tap(SDL_SCANCODE_RETURN);
    CHECK(driver.until([&] { return observer.has_heard("w %s%n ##é"); }));
    CHECK(place() == start);
    CHECK_FALSE(driver.app().game()->typing());

    // Text that ImGui took for an id would end at its "##".
    const auto pixels_of_line = [&](const std::string& text) {
        observer.say(text);
        REQUIRE(
            driver.until([&] { return observer.has_heard(text) && driver.view().chat.back().text == text; }));
        REQUIRE(driver.plays_for(Ticks{3}));
        const view::Colour ink = view::lighter(view::colour_of(*observer.poll().seat), 0.55F);
        return std::ranges::count_if(driver.app().capture().pixels,
                                     [ink](view::Colour colour) { return difference(colour, ink) < 45; });
    };
    const auto before = pixels_of_line("a");
    CHECK(pixels_of_line("a##MMMMMMMMMMMMMMMM") > before + 150);
}

TEST_CASE_FIXTURE(PlayFixture,
                  "clicking an enemy in the inspector shows the server's account of it and draws its post") {
    REQUIRE(driver.until([&] { return !driver.view().enemies.empty(); }));
    const link::Enemy guard = driver.view().enemies[0];
    constexpr view::Colour leash = view::rgb(0xff8ad8);
    driver.tap(SDL_SCANCODE_F4);
    CHECK(pixels_of(driver.app().capture(), leash) == 0);

    driver.click(driver.app().game()->camera().to_pixels(view::in_u(guard.at)));
    REQUIRE(driver.until([&] { return driver.view().inspection.has_value(); }));
    CHECK(driver.view().inspection->enemy == guard.net.actor_id);
    CHECK(driver.view().inspection->max_hp == 5000);
    CHECK_FALSE(driver.view().inspection->behaviors.empty());
    CHECK(pixels_of(driver.app().capture(), leash) > 30);
}

TEST_CASE_FIXTURE(PlayFixture,
                  "the network panel opens and closes, and the menu leaves for the start screen") {
    const auto panel_is_open = [&] { return driver.app().capture().at({695, 150}).g < 50; };
    CHECK_FALSE(panel_is_open());
    driver.tap(SDL_SCANCODE_F3);
    CHECK(panel_is_open());
    driver.tap(SDL_SCANCODE_F3);
    CHECK_FALSE(panel_is_open());

    driver.tap(SDL_SCANCODE_ESCAPE);
    REQUIRE(driver.app().screen() == view::Screen::menu);
    driver.press_button(0, Side::left);
    CHECK(driver.app().screen() == view::Screen::start);
}

} // namespace
} // namespace skerry::test
