#include "client/view/settings.hpp"
#include "tests/support/process.hpp"

#include <SDL.h>
#include <doctest/doctest.h>

namespace skerry::test {
namespace {

TEST_CASE("settings come back as they were saved, from a file that only their owner can read") {
    const TempDir dir;
    CHECK(*view::load_settings(dir / "new") == view::Settings{});

    view::Settings settings{"Åsa \"%s\"", "skerry://x", 15, 130, true, true};
    settings.relay = "relay.example:9";
    settings.map_port = false;
    settings.last_world = "Gull Rock";
    settings.last_server = "島";
    int percent = 0;
    for (int* slider : {&settings.effects_volume, &settings.cues_volume, &settings.ambience_volume,
                        &settings.music_volume, &settings.hit_pause, &settings.shake, &settings.particles}) {
        *slider = percent++;
    }
    settings.lessons = {"move", "bank"};
    settings.bindings.bind(view::Action::up, {view::Device::key, SDL_SCANCODE_S});
    settings.bindings.bind(view::Action::cast, {view::Device::key, SDL_SCANCODE_NONUSBACKSLASH});
    settings.bindings.bind(view::Action::dodge, {view::Device::mouse, 4});
    settings.bindings.bind(view::Action::chat, {view::Device::pad, SDL_CONTROLLER_BUTTON_A});
    settings.bindings.bind(view::Action::ready, {view::Device::trigger, SDL_CONTROLLER_AXIS_TRIGGERLEFT});
    REQUIRE(static_cast<bool>(view::save_settings(dir / "new", settings)));
    CHECK(*view::load_settings(dir / "new") == settings);

    using enum std::filesystem::perms;
    CHECK(std::filesystem::status(dir / "new/settings.json").permissions() == (owner_read | owner_write));
}

TEST_CASE("a version 1 file loads, and keys from a later release survive saving") {
    const TempDir dir;
    write_file(dir / "settings.json", R"({"version": 1, "name": "Ada", "volume": 1e9, "theme": "dusk",
        "keyboard": {"dodge": "key left shift", "whistle": "key Q"}, "gamepad": {"strike": "pad x"}})");
    const view::Settings settings = *view::load_settings(dir.path());
    CHECK(settings.name == "Ada");
    CHECK(settings.volume == 100);
    CHECK(settings.music_volume == 100);
    CHECK(settings.shake == 100);
    CHECK(settings.bindings.action({view::Device::key, SDL_SCANCODE_LSHIFT}) == view::Action::dodge);
    CHECK(settings.bindings.action({view::Device::pad, SDL_CONTROLLER_BUTTON_X}) == view::Action::strike);
    CHECK(settings.bindings.action({view::Device::key, SDL_SCANCODE_W}) == view::Action::up);

    REQUIRE(static_cast<bool>(view::save_settings(dir.path(), settings)));
    CHECK(contains(read_file(dir / "settings.json"), "dusk"));
    CHECK(contains(read_file(dir / "settings.json"), "whistle"));
}

TEST_CASE("a file that gave away the buttons of later actions keeps its choices, and those get free ones") {
    using view::Action;
    const TempDir dir;
    write_file(dir / "settings.json", R"({"version": 1,
        "keyboard": {"next_technique": "key E", "previous_technique": "key Q", "cast": "key F"},
        "gamepad": {"chat": "pad x", "help": "pad back"}})");
    const view::Settings settings = *view::load_settings(dir.path());
    const auto text = [&](Action action, bool on_pad) {
        return settings.bindings.button(action, on_pad).text();
    };
    CHECK(text(Action::next_technique, false) == "key E");
    CHECK(text(Action::previous_technique, false) == "key Q");
    CHECK(text(Action::cast, false) == "key F");
    CHECK(text(Action::interact, false) == "key G");
    CHECK(text(Action::ping, false) == "key C");
    CHECK(text(Action::map, false) == "key M");

    CHECK(text(Action::chat, true) == "pad x");
    CHECK(text(Action::help, true) == "pad back");
    for (const Action action : {Action::interact, Action::ping, Action::map}) {
        CHECK(settings.bindings.action(settings.bindings.button(action, true)) == action);
    }
    REQUIRE(static_cast<bool>(view::save_settings(dir.path(), settings)));
    CHECK(*view::load_settings(dir.path()) == settings);
}

TEST_CASE("a damaged or newer settings file is reported with its cause and never replaced") {
    const TempDir dir;
    for (const auto& bad : std::vector<std::pair<std::string, std::string>>{
             {R"({"version": 2})", "newer"},
             {R"({"volume": "loud"})", R"("volume" should be a number)"},
             {R"({"keyboard": {"up": "key Nonesuch"}})", "Nonesuch"},
             {R"({"name": "A)", "line 1"},
             {"[]", "object"},
             {std::string(100'000, '['), "nested"}}) {
        write_file(dir / "settings.json", bad.first);
        const Result<view::Settings> loaded = view::load_settings(dir.path());
        REQUIRE_FALSE(static_cast<bool>(loaded));
        CHECK_MESSAGE(contains(loaded.error().message, bad.second), loaded.error().message);
        CHECK_FALSE(static_cast<bool>(view::save_settings(dir.path(), {})));
        CHECK(read_file(dir / "settings.json") == bad.first);
    }
}

} // namespace
} // namespace skerry::test
