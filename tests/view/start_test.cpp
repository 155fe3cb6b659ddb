#include "tests/view/app_driver.hpp"
#include "tests/view/programs.hpp"

#include <doctest/doctest.h>

// The way into a game and out of it: worlds, Continue, invites, and the warning of a haul.

namespace skerry::test {
namespace {

view::Options hosting_on_loopback(const TempDir& dir) {
    return {.server_options = {"--bind", "127.0.0.1", "--port", "0", "--map-port=false", "--state-dir",
                               dir / "state"},
            .profile = dir / "profile"};
}

std::string world_of(AppDriver& driver) {
    REQUIRE(driver.has_character());
    REQUIRE(driver.until([&] { return !driver.view().board.world_name.empty(); }));
    return driver.view().board.world_name;
}

TEST_CASE("a gamepad alone begins a world on hard, continues it the next evening, and begins another") {
    const TempDir dir;
    const auto push = [](AppDriver& driver, SDL_Joystick* pad,
                         std::initializer_list<SDL_GameControllerButton> buttons) {
        for (const SDL_GameControllerButton button : buttons) {
            tap_on(pad, button, driver);
        }
    };
    constexpr auto a = SDL_CONTROLLER_BUTTON_A;
    constexpr auto up = SDL_CONTROLLER_BUTTON_DPAD_UP;
    constexpr auto down = SDL_CONTROLLER_BUTTON_DPAD_DOWN;
    std::string first;
    {
        AppDriver driver(hosting_on_loopback(dir));
        SDL_Joystick* pad = plug_gamepad(driver);
        push(driver, pad, {a});
        REQUIRE(driver.app().screen() == view::Screen::worlds);
        push(driver, pad, {SDL_CONTROLLER_BUTTON_B});
        REQUIRE(driver.app().screen() == view::Screen::start);
        push(driver, pad,
             {a, up, SDL_CONTROLLER_BUTTON_DPAD_RIGHT, a, SDL_CONTROLLER_BUTTON_DPAD_LEFT, down, a});
        first = world_of(driver);
        CHECK(driver.view().catalogue->difficulty == world::Difficulty::hard);
    }
    AppDriver driver(hosting_on_loopback(dir));
    SDL_Joystick* pad = plug_gamepad(driver);
    push(driver, pad, {a});
    CHECK(world_of(driver) == first);
    CHECK(driver.view().catalogue->difficulty == world::Difficulty::hard);

    driver.tap(SDL_SCANCODE_ESCAPE);
    driver.press_button(0, Side::left);
    REQUIRE(driver.app().screen() == view::Screen::start);
    driver.press_button(2);
    REQUIRE(driver.app().screen() == view::Screen::worlds);
    driver.press_button(2);
    driver.tap(SDL_SCANCODE_RETURN);
    CHECK(world_of(driver) != first);
    CHECK(driver.view().catalogue->difficulty == world::Difficulty::normal);
}

TEST_CASE("a gamepad copies the invite, and works the settings, which lead back to the menu") {
    const TempDir dir;
    view::Options options = hosting_on_loopback(dir);
    options.host = true;
    AppDriver driver(std::move(options));
    SDL_Joystick* pad = plug_gamepad(driver);
    REQUIRE(driver.has_character());
    SDL_SetClipboardText("");
    const Vec2 start = driver.view().me()->motion.at;
    tap_on(pad, SDL_CONTROLLER_BUTTON_A, driver);
    const std::unique_ptr<char, void (*)(void*)> copied(SDL_GetClipboardText(), SDL_free);
    CHECK(static_cast<bool>(net::parse_invite(copied.get())));
    REQUIRE(driver.plays_for(Ticks{6}));
    CHECK(driver.view().me()->motion.at == start);

    driver.tap(SDL_SCANCODE_ESCAPE);
    driver.press_button(1);
    REQUIRE(driver.app().screen() == view::Screen::settings);
    for (const auto button :
         {SDL_CONTROLLER_BUTTON_RIGHTSHOULDER, SDL_CONTROLLER_BUTTON_DPAD_DOWN,
          SDL_CONTROLLER_BUTTON_DPAD_DOWN, SDL_CONTROLLER_BUTTON_DPAD_RIGHT, SDL_CONTROLLER_BUTTON_B}) {
        tap_on(pad, button, driver);
    }
    CHECK(driver.app().settings().zoom == view::Settings{}.zoom + 5);
    CHECK(driver.app().screen() == view::Screen::menu);
}

TEST_CASE("a guest is told that the host has ended the game, and not of an error") {
    Server server;
    AppDriver driver({.invite = server.invite()});
    REQUIRE(driver.has_character());
    server.stop();
    REQUIRE(driver.reaches(view::Screen::error));
    CHECK(driver.app().host_left());
}

TEST_CASE("the window says who can join, and folds away the server's reasons") {
    CHECK(view::audience_in("this container only; the invite needs a public address") ==
          "this container only");
    CHECK(view::audience_in("this network: the router refused; turn on UPnP") == "this network");
    CHECK(view::audience_in("this machine only") == "this machine only");
}

TEST_CASE("a gamepad alone joins by the invite on the clipboard") {
    const Server server;
    AppDriver driver({});
    SDL_SetClipboardText(server.invite().c_str());
    SDL_Joystick* pad = plug_gamepad(driver);
    for (const auto button :
         {SDL_CONTROLLER_BUTTON_DPAD_DOWN, SDL_CONTROLLER_BUTTON_A, SDL_CONTROLLER_BUTTON_A}) {
        tap_on(pad, button, driver);
    }
    CHECK(driver.has_character());
}

TEST_CASE("Enter presses the button that the arrow keys have reached") {
    AppDriver driver({});
    for (const SDL_Scancode key : {SDL_SCANCODE_UP, SDL_SCANCODE_DOWN, SDL_SCANCODE_RETURN}) {
        driver.tap(key);
    }
    CHECK(driver.app().screen() == view::Screen::invite);
}

TEST_CASE("Continue is the world last hosted, or else the newest that can be opened") {
    const std::vector<view::SavedWorld> worlds = view::parse_worlds(R"([
        {"name": "Torn", "difficulty": null, "chapter": null, "bank": null, "problem": "it is damaged"},
        {"name": "Gull Rock", "difficulty": "super-hard", "campaign": 1, "chapter": 2, "chapters": 4, "bank": 104, "problem": null},
        {"name": "島", "difficulty": "normal", "campaign": 3, "chapter": 1, "bank": 7}, 5])");
    REQUIRE(worlds.size() == 3);
    CHECK(worlds[1].progress() == "Chapter 2 of 4, bank 104, super-hard");
    CHECK(worlds[2].progress() == "Campaign 3, chapter 1, bank 7, normal");
    CHECK(view::world_to_continue(worlds, "島") == &worlds[2]);
    CHECK(view::world_to_continue(worlds, "Torn") == &worlds[1]);
    CHECK(view::world_to_continue(worlds, "Deleted") == &worlds[1]);
    CHECK(view::is_taken(worlds, "gull ROCK"));
    CHECK(view::parse_worlds("usage: skerry-server").empty());
}

TEST_CASE("a suggested name is never that of a saved world") {
    std::vector<view::SavedWorld> worlds;
    for (int i = 0; i < 100; ++i) {
        const std::string name = view::suggest_world_name(worlds);
        CHECK(std::ranges::count(worlds, name, &view::SavedWorld::name) == 0);
        worlds.push_back({name});
    }
}

TEST_CASE("a world that the player picks takes the place of the command line's") {
    using Words = std::vector<std::string>;
    CHECK(view::with_world({"--world", "Old", "--port", "9", "--difficulty=hard", "--scenario", "a.json"},
                           {"--New"}) == Words{"--world=--New", "--port", "9"});
}

TEST_CASE("closing the window with a haul asks first") {
    const TempDir dir;
    write_file(dir / "purse.json", R"({ "seconds": 600, "arena": { "size": [40, 30] },
      "players": [ { "at": [20, 15], "invulnerable": true } ],
      "enemies": [ { "id": "rusher", "at": [21.2, 15], "facing": 0, "set": { "hp": 1, "speed": 0, "idle": "guard",
                     "detection_range": 0.1, "drops": [ { "kind": "haul", "amount": 9 } ] } } ] })");
    const Server server({"--scenario", dir / "purse.json"});
    AppDriver driver({.invite = server.invite()});
    REQUIRE(driver.has_character());
    const view::Point ahead = driver.app().game()->camera().to_pixels({25, 15});
    driver.send(motion_event(ahead));
    driver.send(click_event(ahead, true));
    REQUIRE(driver.until([&] { return !driver.view().drops.empty() || driver.view().me()->haul > 0; }));
    driver.send(click_event(ahead, false));
    driver.send(key_event(SDL_SCANCODE_D, true));
    REQUIRE(driver.until([&] { return driver.view().me()->haul > 0; }));

    driver.ask_to_close();
    REQUIRE(driver.app().screen() == view::Screen::confirm_end);
    driver.press_button(0, Side::right);
    CHECK(driver.app().screen() == view::Screen::closed);
}

TEST_CASE("leaving warns a guest of their own haul, and a host of everyone's") {
    link::View seen;
    seen.seat = Seat{0};
    seen.roster = {{Seat{0}, "Ada", true}};
    seen.players = {{{.seat = Seat{0}}}};
    CHECK_FALSE(view::warning_before_leaving(seen, true));
    seen.roster.push_back({Seat{1}, "Bo", true});
    seen.players.push_back({{.seat = Seat{1}, .haul = 25}});
    CHECK_FALSE(view::warning_before_leaving(seen, false));
    seen.players[0].haul = 104;
    CHECK(view::warning_before_leaving(seen, false)->hauls == "You carry a haul of 104.");
    CHECK(view::warning_before_leaving(seen, true)->hauls ==
          "You carry a haul of 104.\nBo carries a haul of 25.");
    seen.roster.pop_back();
    seen.players.pop_back();
    CHECK(contains(view::warning_before_leaving(seen, true)->outcome, "back into its crystals"));
}

} // namespace
} // namespace skerry::test
