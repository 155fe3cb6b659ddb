#include "tests/link/stage.hpp"

#include <doctest/doctest.h>

#include <algorithm>

namespace skerry::link::test {
namespace {

constexpr world::Input east{.move_x = 127};
constexpr world::Input west{.move_x = -127};
constexpr Length walk_per_frame = 83;

Stage settled(Weather weather, Time frame_time = Time{1.0 / 60}) {
    Stage stage(weather);
    stage.frame_time = frame_time;
    stage.run(3s);
    stage.applied.clear();
    return stage;
}

Length step_east(Stage& stage, const world::Input& controls) {
    const Length before = stage.me().motion.at.x;
    stage.frame(controls);
    return stage.me().motion.at.x - before;
}

TEST_CASE("on a bad link the character starts, turns and stops on the very next frame") {
    Stage stage = settled(rough, Time{1.0 / 61});
    for (int frames = 1; frames < 40; ++frames) {
        for (const world::Input& controls : {east, west, world::Input{}}) {
            for (int frame = 0; frame < frames; ++frame) {
                REQUIRE(std::abs(step_east(stage, controls) - controls.move_x * walk_per_frame / 127) <= 6);
            }
        }
    }
}

TEST_CASE("the character comes to rest exactly where the server has it, even at 25% loss") {
    Stage stage = settled({75ms, 30ms, {250}});
    stage.run(700ms, east);
    stage.frame({.move_y = -127, .dodge = true});
    stage.run(5s, {.move_x = -60, .move_y = -110});
    stage.run(2s);
    CHECK(stage.me().motion.at == stage.state.players[0].motion.at);
    CHECK(stage.me().motion.at.y == stage.catalogue.player.half_size);
}

TEST_CASE("a misprediction is eased away, but being put far off is not") {
    Stage stage = settled(rough);
    Vec2& truth = stage.state.players[0].motion.at;
    truth.x += one_u;
    for (int frame = 0; frame < 90; ++frame) {
        CHECK(Range{0, one_u / 5}.holds(step_east(stage, {})));
    }
    CHECK(stage.me().motion.at == truth);

    const Vec2 before = std::exchange(truth, stage.catalogue.home);
    stage.run(1s, {}, [&] { CHECK((stage.me().motion.at == before || stage.me().motion.at == truth)); });
    CHECK(stage.me().motion.at == truth);
}

TEST_CASE("a character that cannot move is not predicted to") {
    Stage stage = settled(rough);
    stage.state.players[0].ability = {{0}, false};
    stage.run(1s);
    CHECK(step_east(stage, {.move_x = 127, .strike = true, .dodge = true}) == 0);
    CHECK_FALSE(stage.view.began.dodge);
}

TEST_CASE("thirty inputs go out each second at any frame rate") {
    for (const double rate : {7.0, 24.0, 30.0, 144.0, 1000.0}) {
        Stage stage = settled(calm, Time{1 / rate});
        stage.run(4s);
        CHECK(Range<std::size_t>{115, 125}.holds(stage.applied.size()));
    }
}

TEST_CASE("a press of one frame reaches the server exactly once, wherever in a tick it falls") {
    Stage stage = settled(rough, 1ms);
    constexpr int presses = 40;
    int dodges_shown = 0;
    const auto note = [&] { dodges_shown += stage.view.began.dodge ? 1 : 0; };
    for (int press = 0; press < presses; ++press) {
        stage.frame({.strike = true,
                     .dodge = true,
                     .cast = true,
                     .toggle_ready = true,
                     .technique = world::TechniqueId{2}});
        CHECK(stage.me().stance == world::Stance::dodging);
        note();
        stage.frame_time = 9ms;
        stage.run(1s, {}, note);
        stage.frame_time = 1ms;
    }
    for (const auto button :
         {&world::Input::strike, &world::Input::dodge, &world::Input::cast, &world::Input::toggle_ready}) {
        CHECK(std::ranges::count(stage.applied, true, button) == presses);
    }
    CHECK(std::ranges::count(stage.applied, world::TechniqueId{2}, &world::Input::technique) >= presses);
    CHECK(dodges_shown == presses);
}

TEST_CASE("two presses of ready within a tick are two presses") {
    Stage stage = settled(calm, 1ms);
    stage.frame({.toggle_ready = true});
    stage.frame({.toggle_ready = true});
    stage.run(200ms);
    CHECK(std::ranges::count(stage.applied, true, &world::Input::toggle_ready) == 2);
}

TEST_CASE("a tap on a direction moves the character for as long as it was held") {
    Stage stage = settled(calm, 10ms);
    const Length before = stage.state.players[0].motion.at.x;
    stage.frame(east);
    stage.run(500ms);
    CHECK(Range{48, 52}.holds(stage.state.players[0].motion.at.x - before));
}

TEST_CASE("a dodge names the tick that was on screen when it was pressed, and goes the way then held") {
    Stage stage = settled(rough, 7ms);
    for (int press = 0; press < 20; ++press) {
        const Ticks on_screen = stage.view.whole_tick();
        stage.applied.clear();
        stage.frame({.move_x = 127, .dodge = true});
        stage.run(1s, west);
        const auto dodge = std::ranges::find(stage.applied, true, &world::Input::dodge);
        REQUIRE(dodge != stage.applied.end());
        CHECK(dodge->view_tick == on_screen);
        CHECK(dodge->move_x == 127);
    }
}

TEST_CASE("a held strike is announced once for each swing") {
    Stage stage = settled(rough);
    int swings = 0;
    const Time span{stage.catalogue.player.strike_interval.seconds() * 9.5};
    stage.run(span, {.strike = true}, [&] { swings += stage.view.began.strike ? 1 : 0; });
    CHECK(swings == 10);
}

} // namespace
} // namespace skerry::link::test
